"""The MCP server: `server.build_server` makes it, and `stdio.serve` runs it."""
