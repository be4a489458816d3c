"""/rate: how good a record really is."""
