"""Learners' programs."""
