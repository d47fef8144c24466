"""One module for each kind of file. Each has `read(source, options)`; see `exchange.items`."""
