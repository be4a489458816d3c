"""Loads what a command is asked about: a record's games, a league's skills, or a forecast."""
