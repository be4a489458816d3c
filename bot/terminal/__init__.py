"""The terminal front end: the same commands, as one local user."""
