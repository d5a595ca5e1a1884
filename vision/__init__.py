"""Frames in, evidence out. Knows what checkers look like, and no rules."""
