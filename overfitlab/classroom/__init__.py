"""Live classes: where they are stored, who may do what, and the activities."""
