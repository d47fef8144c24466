"""Reading other programs' files into memories."""
