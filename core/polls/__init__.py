"""Cards that a channel answers together, and the scores of its forecasts."""
