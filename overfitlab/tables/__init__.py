"""Reads a learner's own table, asks about it, and runs the course on it."""
