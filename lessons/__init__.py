"""One folder per lesson: its experiment, recipe, charts and words."""
