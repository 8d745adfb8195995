"""Worksheets: a sheet of positions for each student, the teacher's key, and marking by it."""
