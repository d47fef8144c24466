"""Memory for chat functions and agent frameworks. Each module imports only its own framework."""
