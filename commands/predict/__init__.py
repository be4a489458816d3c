"""/predict: what to guess, how often that is right, and the games ahead."""
