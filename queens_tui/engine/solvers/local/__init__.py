"""Searches that improve a full board."""

from queens_tui.engine.solvers.local.base import Restarting

__all__ = ["Restarting"]
