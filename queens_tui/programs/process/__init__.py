"""The child process in which a program runs, and the pipe from it."""
