"""/versus: the chances in one game or a series, between these two."""
