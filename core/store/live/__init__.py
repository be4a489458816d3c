"""Live cards: their games, their audience's guesses and their host's links."""
