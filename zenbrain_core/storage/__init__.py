"""Where memories are kept: a `Store` gives transactions, and the tables speak portable SQL."""
