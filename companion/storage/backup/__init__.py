"""One zip file with all that a person made: games, board, settings, quiz and answers."""
