"""Reads meetings in English and German: who said what, what was decided, and who does what.

The word lists in this package are model-labelled.
"""
