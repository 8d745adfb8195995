"""Traces: a run as JSON Lines, or as the lists that a program prints. See docs/traces.md."""
