"""Runs a club: which league is its ladder, and how a reported match comes to count."""
