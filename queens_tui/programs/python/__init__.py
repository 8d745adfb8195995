"""Running and tracing a Python program, in a child process."""
