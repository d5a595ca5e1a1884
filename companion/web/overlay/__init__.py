"""The stream overlay: its page, the last plays, and the delayed winning chances."""
