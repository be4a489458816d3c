"""Keeps linked records current: the only code that talks to game sites."""
