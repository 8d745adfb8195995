"""A user's file as a solver, so that the engine can play it."""
