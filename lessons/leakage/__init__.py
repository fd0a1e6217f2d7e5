"""Can a model predict coin flips?"""
