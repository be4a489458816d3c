"""A server's leagues: their matches, members and pinned ladders."""
