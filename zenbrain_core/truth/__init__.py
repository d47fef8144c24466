"""What holds now: supersession, conflicts and beliefs."""
