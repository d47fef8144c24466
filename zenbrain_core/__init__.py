"""Long-term memory for AI agents, modelled on human memory."""
