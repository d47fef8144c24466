"""The memory science, as pure functions: no clock and no random state. Times are days."""
