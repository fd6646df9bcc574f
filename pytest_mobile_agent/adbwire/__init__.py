"""ADB's framing, for both ends of a socket."""
