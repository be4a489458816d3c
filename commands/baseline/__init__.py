"""/baseline: how predictable an outcome is, and what a model must beat."""
