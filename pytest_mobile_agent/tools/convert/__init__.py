"""Other projects' task lists in; training and grounding data out."""
