"""Class lists: `sheets` gives rows of cells, `tables` the students, `cells` their boards."""
