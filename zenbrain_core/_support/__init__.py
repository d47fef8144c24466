"""Argument checks, times and frozen values, which every other part uses."""
