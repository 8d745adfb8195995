"""A class's homework: worksheets, hand-ins, marks, feedback and the gradebook."""
