"""Accuracy looks fine, so what is going wrong?"""
