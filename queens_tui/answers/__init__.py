"""Boards and class lists, read and marked."""
