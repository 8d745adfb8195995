"""Grids and matrices: `layouts` finds their lines, and `boards` reads them."""
