"""/leaderboard: a fair ranking of a server's records, or of an uploaded table."""
