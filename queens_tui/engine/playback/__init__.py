"""Pace, pause and cancel: the only asyncio in the engine."""
