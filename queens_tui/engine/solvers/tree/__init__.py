"""Searches that add one queen at a time."""
