"""ZenBrain's own format: export, backup and restore."""
