"""Stop early, or grow and cut back?"""
