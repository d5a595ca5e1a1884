"""Camera, buttons, lights and speaker, each with a stand-in for a laptop. Knows no game."""
