"""What there is to show of a run, for the screen and for pictures."""
