"""What if we keep breaking the network?"""
