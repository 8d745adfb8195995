"""Learners' programs: watching them as they stand, and judging them.

    source -> outline -> plan, with its guesses -> runs -> evidence -> decide -> verdict

A language's package, such as `python`, gives an `Outline` of a file, and `planning` makes of it a
`Plan`: how the program is to be run and given its N. `process` runs that plan in a child. `judging`
gathers the evidence of many runs, and `deciding` gives the verdicts.

When a program is traced, its language also turns each line that runs into a `Record`. `analysis`
knows no language: from records it finds the board, the steps of the search and the first mistake.
`watching` hands those steps to the engine as a solver.
"""
