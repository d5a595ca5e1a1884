"""Matches and positions as text: match files, position IDs and JSON."""
