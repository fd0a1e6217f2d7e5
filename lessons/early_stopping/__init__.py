"""How long do you wait?"""
