"""Tables that no baseline can be drawn from."""
