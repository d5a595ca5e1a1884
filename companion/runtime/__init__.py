"""The table loop, which joins perception, the game, storage and the box."""
