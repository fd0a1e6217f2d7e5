"""Studying alone: a learner's progress, the checks at either end, and the glossary."""
