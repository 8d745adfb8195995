"""One search and its past."""
