"""Widgets: a frame goes in, cells come out."""
