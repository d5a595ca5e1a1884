"""Turns, cube, score and resignation: what may happen next in a match."""
