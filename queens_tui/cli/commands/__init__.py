"""A module for each command. Its `command` returns the exit code."""
