"""The panels. Each is a function from its part of a frame to a `Sheet`."""
