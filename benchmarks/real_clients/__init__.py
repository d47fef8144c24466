"""Drives the real Claude Code, Codex and Gemini CLI against a mock model on the loopback."""
