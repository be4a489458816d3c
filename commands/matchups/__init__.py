"""/matchups: one detail against another, and what to bring."""
