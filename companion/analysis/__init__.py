"""The backgammon engine, match reviews and the computer opponent."""
