"""The error that every command turns into one line and exit status 2."""


class BadInput(Exception):
    """Something that the user gave cannot be used. The message names the cause, on one line."""
