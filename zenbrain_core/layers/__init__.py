"""The seven layers of memory, and the routing of a text to one of them."""
