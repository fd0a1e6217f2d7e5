"""Practice cases. Each is simulated from its seed, and marked by what was measured."""
