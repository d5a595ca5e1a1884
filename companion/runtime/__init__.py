"""The table loop, which joins the eyes, the game, storage and the box."""
