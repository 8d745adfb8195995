"""Boards, pictures and traces, read and written."""
