"""People who throw their own dice, and a camera that sees them imperfectly."""
