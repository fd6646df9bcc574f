"""Bring in episodes or tasks that were made elsewhere."""
