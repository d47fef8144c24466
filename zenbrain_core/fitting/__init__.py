"""Fits FSRS's weights to a log of reviews."""
