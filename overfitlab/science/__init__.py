"""Data, models and scores. Nothing here knows about pages or charts."""
