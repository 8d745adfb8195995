"""Lessons, practice, and the puzzle as a game."""
