"""Changing a search in mid-run.

A changed run is the old run's events up to a step, then any steps by hand, and then a new search
from that board. Each event says which `part` of the run it belongs to, so that the right narrator
speaks for it. All that only folds events need not know.
"""
