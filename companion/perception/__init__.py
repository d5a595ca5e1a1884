"""Turns camera frames into evidence about a position."""
