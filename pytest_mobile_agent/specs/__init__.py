"""Task files and profiles: reading them, and saying what is wrong with them."""
