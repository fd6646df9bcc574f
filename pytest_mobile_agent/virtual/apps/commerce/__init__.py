"""What the food delivery app and the two shops share: carts, checkout and orders."""
