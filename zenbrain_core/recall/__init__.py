"""Recall: candidates, then signals, then ranking, then a token budget."""
