"""Sleep: one function per phase, all in one transaction."""
