"""What the store says of itself: one memory in detail, the graph, and its health."""
