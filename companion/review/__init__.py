"""Has GNU Backgammon analyse a match, without ever slowing a game."""
