"""The web front end: a host's overlay, panel and hotkeys."""
