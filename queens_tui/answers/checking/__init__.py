"""Judging boards, and lists of them."""
