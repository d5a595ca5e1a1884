"""Where the board is in a picture, and its upright view."""
