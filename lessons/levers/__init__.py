"""Which fix first?"""
