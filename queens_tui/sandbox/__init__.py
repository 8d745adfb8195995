"""Running any command on a copy of its files, confined, within limits, and no longer than we do."""
