"""Ranks a group fairly: by win rate with a learned prior, or by who beat whom."""
