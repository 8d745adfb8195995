"""Starting, limiting and ending the child process in which a program runs."""
