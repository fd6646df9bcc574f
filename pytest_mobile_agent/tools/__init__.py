"""What `pma` does."""
