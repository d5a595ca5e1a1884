"""Runs a recorded film, or the demo, through the table loop."""
