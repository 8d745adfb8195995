"""Python programs.

In the parent, `outlining` reads a file's `source`. In the child, `main` runs it: `rewriting` puts N
in, `running` stands in for its surroundings, and `tracer` turns each line into a record.
"""
