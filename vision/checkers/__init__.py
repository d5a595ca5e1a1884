"""Counts the checkers on each point of an upright board."""
