"""From a program's records to its board, its steps and its first mistake. It knows no language.

`analyser` drives the rest. It collects the first records, and reads every variable in them as a
board in every layout that could fit (`candidates`, `guessing`, `layouts`). `detection` picks
one. A `follower` then turns all the records into events, `diagnosis` takes notes
on those, and `method` holds them against an algorithm's rule. `conclusion` says how it ended.
"""
