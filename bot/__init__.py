"""The process and its front ends: `chat` for Discord, `terminal` and `web`."""
