"""Python programs.

In the parent, `planning` reads a file's `source` and decides how to call it (`entries`) and where
its N is (`sizing`). In the child, `main` runs it: `rewriting` puts N in, `running` stands in for
its surroundings, and `tracer` turns each line into a record.
"""
