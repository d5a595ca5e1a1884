"""Turns a video of a match into a record, with a person's help where it is in doubt."""
