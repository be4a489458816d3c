"""How predictable a table's outcome is, and what a model must beat. Start at `analysis`."""
