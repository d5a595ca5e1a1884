"""Finds a board, learns its colours and direction of play, and keeps them as a profile."""
