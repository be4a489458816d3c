"""A record's games: reading them by selection, and the one path that writes them."""
