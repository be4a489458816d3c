"""What a record's details say about its results: groups, splits and matchup tables."""
