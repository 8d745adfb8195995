"""Finding the boards in a text.

`scanning` tries each notation in turn on one `Page`. Each reports a `Find` for whatever has its
shape, with a confidence. `choosing` then decides which of them count.
"""
