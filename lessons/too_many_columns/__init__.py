"""Can noise fit anything?"""
