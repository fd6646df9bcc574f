from stored_runs import pma  # noqa: F401
