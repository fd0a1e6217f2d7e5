"""What should complexity cost?"""
