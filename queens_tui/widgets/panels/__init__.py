"""The side panels. Each is a function from a frame to a `Sheet`."""
