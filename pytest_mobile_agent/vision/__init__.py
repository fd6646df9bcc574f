"""Screenshots: keeping, comparing and marking them."""
