"""The store in PostgreSQL. It needs the `postgres` extra, and is imported only for such a URL."""
