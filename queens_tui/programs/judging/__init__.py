"""Running many programs at many sizes, for their verdicts."""
