"""How big should the tree be?"""
