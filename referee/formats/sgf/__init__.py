"""GNU Backgammon's own match files."""
