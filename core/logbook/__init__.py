"""Saves games and takes them back, whichever command, panel or hotkey asks."""
