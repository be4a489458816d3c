"""/record: a user's saved games."""
