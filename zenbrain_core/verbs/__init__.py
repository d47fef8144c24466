"""The coordinator's methods, by theme. Each checks, opens a transaction and delegates."""
