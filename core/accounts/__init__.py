"""Accounts on game sites: what to ask each site, and how to read it. Nothing here is sent."""
