"""The process and its two front ends: `chat` for Discord, and `terminal`."""
