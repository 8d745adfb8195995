"""Boards, pictures, charts, pages and animations, written."""
