"""`pma verify`: proof that a task can be done, and only by doing it."""
