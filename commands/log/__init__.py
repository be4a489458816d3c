"""/log: a private panel for an evening's games."""
