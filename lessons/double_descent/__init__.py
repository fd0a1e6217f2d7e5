"""Can a bigger model get better again?"""
