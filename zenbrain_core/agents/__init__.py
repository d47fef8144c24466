"""Working beside coding agents: setting them up, their hooks, git's history and failed commands."""
