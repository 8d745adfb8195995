"""Learners' programs: watching them as they stand, and judging them.

A language's package, such as `python`, reads a file and plans a `Launch`: how it is to be run and
given its N. `process` runs that plan in a child, within limits. What the program printed and
returned comes back as an `Exit`; `answer` reads it, and `verdicts` says whether it is right.

When a program is traced, its language also turns each line that runs into a `Record`. `analysis`
knows no language: from records it finds the board, the steps of the search and the first mistake.
`watching` hands those steps to the engine as a solver, and `judging` runs many programs at many N.
"""
