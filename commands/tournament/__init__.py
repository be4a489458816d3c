"""/tournament: who wins the whole thing."""
