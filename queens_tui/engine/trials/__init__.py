"""Many seeded runs, and their statistics."""
