"""The page for a phone beside the board. It has its own threads, and the game never waits."""
