"""Trains the small classifiers that ship in the wheel."""
