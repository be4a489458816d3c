"""/forecast: a contest in probabilities."""
