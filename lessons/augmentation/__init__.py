"""Can we get more data for free?"""
