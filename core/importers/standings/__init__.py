"""Reads tables that have a row of totals for each player. Start at `reading`."""
