"""The compiled jobs: counting solutions, and solving huge boards."""
