"""One flat script per page, read top to bottom."""
