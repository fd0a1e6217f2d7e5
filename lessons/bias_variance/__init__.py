"""Which kind of wrong is it?"""
