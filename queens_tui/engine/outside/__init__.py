"""What comes from outside: users' code, run in child processes, and the referee of its events.

A `parent_` module starts and hears the process that a `child_` module runs.
"""
