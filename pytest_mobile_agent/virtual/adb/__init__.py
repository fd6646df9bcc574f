"""The virtual phone as seen from a socket."""
