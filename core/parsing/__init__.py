"""Reads what people type and what cells hold: names, results, numbers, dates and periods."""
