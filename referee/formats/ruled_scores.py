"""Scores that a director has ruled, in formats that have a score only at the head of each game."""

from collections.abc import Sequence
from dataclasses import replace

from referee.formats.sheet import GameSheet
from referee.match.record import (
    RULING_MARK,
    Comment,
    GameRecord,
    MatchRecord,
    Resignation,
    Result,
)
from referee.rules.position import Side


def has_ruling(game: GameRecord | GameSheet) -> bool:
    if isinstance(game, GameRecord):
        texts = [comment.text for comment in game.comments]
    else:
        texts = [*game.heading, *(text for entry in game.entries for text in entry.comments)]
    return any(text.lower().startswith(RULING_MARK.lower()) for text in texts)


def with_closing_game(record: MatchRecord) -> MatchRecord:
    """Adds a game with no plays to carry a ruled final score. One that wins the match is given."""
    if not any(map(has_ruling, record.games)):
        return record
    score, last, match_point = record.score, record.games[-1], record.length - 1
    if 0 < record.length <= max(last.score):  # the match was shortened to a score that it had
        games = (_lowered(game, (match_point, match_point)) for game in record.games)
        record = replace(record, games=tuple(games))
    elif record.ruled_score is None:
        return record
    note = Comment(-1, f"{RULING_MARK} this game was not played, and only carries the score")
    game = GameRecord(record.variant.start, score=score, first_plays=last.first_plays)
    if 0 < record.length <= max(score):
        winner = max(Side, key=lambda side: score[last.person(side)])
        game = replace(
            game,
            score=(min(score[0], match_point), min(score[1], match_point)),
            entries=(Resignation(winner.opponent),),
            result=Result(winner, max(score) - match_point),
        )
    has_had_crawford = any(each.is_crawford and each.result for each in record.games)
    is_crawford = record.crawford and game.score.count(match_point) == 1 and not has_had_crawford
    game = replace(game, is_crawford=is_crawford, comments=(note,))
    return replace(record, games=(*record.games, game), ruled_score=None)


def kept_open(record: MatchRecord) -> MatchRecord:
    """Lowers the score above a game that won the match until a ruling said otherwise.

    GNU Backgammon reads a `.mat` file no further than the game that wins it.
    """
    games = list(record.games)
    for index, game in enumerate(games[:-1]):
        if game.result and has_ruling(game) and game.result.points < record.length:
            most = [record.length, record.length]
            most[game.person(game.result.winner)] -= 1 + game.result.points
            games[index] = _lowered(game, most)
    return replace(record, games=tuple(games))


def _lowered(game: GameRecord, most: Sequence[int]) -> GameRecord:
    score = min(game.score[0], most[0]), min(game.score[1], most[1])
    if score == game.score:
        return game
    note = Comment(-1, "{} this game really began at {}-{}".format(RULING_MARK, *game.score))
    return replace(game, score=score, comments=(note, *game.comments))
