"""One episode, from a reset phone to a finished record."""
