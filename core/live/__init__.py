"""Live scoreboards: their state, and how an audience's guesses are ranked."""
