"""What each layer keeps, and how it is written, used and aged."""
