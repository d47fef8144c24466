"""Checking a store, mending it, and salvaging a damaged file."""
