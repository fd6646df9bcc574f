"""`pma review`: the human pass over a stored run."""
