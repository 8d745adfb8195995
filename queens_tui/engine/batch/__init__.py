"""Searches that nobody watches."""
