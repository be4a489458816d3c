"""Files in, games out. Every call here is slow, so it runs in a worker."""
