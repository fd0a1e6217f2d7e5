"""Overfit Lab: an interactive course on overfitting, regularisation and honest validation."""

__version__ = "0.1.0"
