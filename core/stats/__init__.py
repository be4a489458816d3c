"""Pure maths. Results are frozen and never rounded."""
