"""Each server's data, in SQLite or PostgreSQL. Takes and returns objects; no row escapes."""
