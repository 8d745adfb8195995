"""Boards, searches and their history. Nothing here knows of a screen."""
