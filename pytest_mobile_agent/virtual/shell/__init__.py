"""A small `sh`. It runs only the commands in `..commands`, and never anything on the host."""
