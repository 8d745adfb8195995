"""The charts of an experiment: what they show, and how they are drawn."""
