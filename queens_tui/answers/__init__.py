"""Boards and class lists, read and marked. docs/formats.md is the manual.

`notations` finds boards in a text, and `classlists` finds students in a table. On those stand
`reading`, for files and arguments, and `output`, for what a program printed. `checking` marks.
"""
