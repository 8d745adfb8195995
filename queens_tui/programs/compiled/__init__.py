"""Programs in Java, C and C++, which the user's own compiler builds.

In the parent, `outlining` reads the files, which `syntax` parses.
`building` compiles a temporary copy, in which `rewriting` has put N, the
seed and the call. For a traced run, `instrumenting` also adds a probe to every statement, and every
line keeps its number. The probes call the small library in `runtime/`, which writes a line for
each. In the child, `main` runs the program and `decoding` turns those lines into records.
"""
