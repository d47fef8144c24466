"""The engine, and the operation through which one call reaches the store."""
