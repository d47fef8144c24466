"""Every switch of `Config` on and off, where it should help and where it should do nothing."""
