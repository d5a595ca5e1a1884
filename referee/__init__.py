"""The rules of backgammon and Acey-Deucey, and the game as a pure state machine."""
