"""Who may reach a record, how it is named, and how it is exported."""
