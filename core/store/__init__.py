"""Saved records, in any database that SQLAlchemy reaches. Every call here blocks."""
