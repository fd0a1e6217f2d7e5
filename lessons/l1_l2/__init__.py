"""Shrink the columns, or delete them?"""
