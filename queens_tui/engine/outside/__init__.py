"""Events from outside, which must be checked: a user's solver, or a trace."""
