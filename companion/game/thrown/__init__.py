"""The console for players who throw their own dice, and never press."""
