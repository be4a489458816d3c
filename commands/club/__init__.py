"""/match and /club: a server's matches, reported once, confirmed, and open to correction."""
