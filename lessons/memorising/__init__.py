"""Does a perfect score prove anything?"""
