"""The set-up script and the static-site builder. Standard library only."""
