"""Watching a program as it stands: one that knows nothing of events.

`launch` says how to run it, and `running` does. `tracer` turns the run into moments. `rehearsal`
finds the board in the first of them, `follower` turns all of them into events, and `truth` rules
on the program's `answers`, and `diagnosis` finds the step that explains a wrong one.
"""
