"""Did that setting really win?"""
