"""The one client for every model, and reading what models write."""
