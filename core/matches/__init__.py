"""A club's matches: what was reported, and how far it has got."""
