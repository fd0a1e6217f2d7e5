"""The best of 200 tries."""
