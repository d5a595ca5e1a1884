"""Teaches the box Acey-Deucey, by having it play itself."""
