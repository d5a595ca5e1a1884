"""Positions, legal plays, faults and variants. Nothing here knows of a match or a camera."""
