"""Rates every decision of a match with the engine, without slowing a game that is being played."""
