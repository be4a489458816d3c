"""/learn: two short courses for a study group to page through together."""
