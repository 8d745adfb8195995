"""Finding a program's board and its first mistake."""
