"""Which rows may meet?"""
