"""Bringing memories in from files, and taking them out again."""
