"""Measurements of the product: published figures, paint time and load."""
