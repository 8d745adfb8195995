"""Lessons, practice and hints."""
