"""`pma record` and `pma phone --view`: a phone in a web page, and tasks by demonstration."""
