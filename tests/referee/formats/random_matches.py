"""Matches of random plays, with everything that a record can hold."""

import random
from dataclasses import replace
from functools import cache

from referee.match.record import (
    Acceptance,
    Correction,
    CubeAction,
    CubeEntry,
    GameRecord,
    MatchRecord,
    Play,
    Resignation,
    Result,
    UnplayedRoll,
)
from referee.rules.plays import legal_results
from referee.rules.position import START, Position, Side
from referee.rules.possible import is_possible
from referee.rules.steps import Step, apply_steps, pip_count
from referee.rules.variants import BACKGAMMON

ENDGAME = Position.of({13: 1, 8: 2, 6: 3, 4: 2, 25: 1}, {18: 1, 7: 1, 5: 3, 3: 4, 2: 6})
LAST_CHECKERS = Position.of({6: 1, 4: 2, 2: 1}, {12: 5, 7: 4, 5: 6})


def roll(rng):
    return tuple(sorted((rng.randint(1, 6), rng.randint(1, 6)), reverse=True))


def nudged(rng, position, side):
    """The position with one checker a pip out, or None."""
    points = [point for point in range(2, 24) if position.counts(side)[point]]
    if not points:
        return None
    point = rng.choice(points)
    moved = apply_steps(position, side, [Step(point, point + rng.choice((-1, 1)))])
    return moved if is_possible(BACKGAMMON, moved) else None


def random_game(rng, blank, *, length, jacoby=False, mishaps=0.0):
    board, player = blank.start, rng.choice(list(Side))
    cube, owner, entries = blank.cube, blank.cube_owner, []

    def ended(winner, points):
        fields = {name: getattr(blank, name) for name in GameRecord.__slots__}
        return GameRecord(**fields | {"entries": tuple(entries), "result": Result(winner, points)})

    while True:
        single = jacoby and cube == 1
        is_dead = 0 < length <= blank.score[blank.person(player)] + cube
        may_double = not (is_dead or blank.is_crawford)
        if entries and may_double and owner in (None, player) and cube < 8 and rng.random() < 0.03:
            entries.append(CubeEntry(player, CubeAction.DOUBLE))
            if rng.random() < 0.4:
                entries.append(CubeEntry(player.opponent, CubeAction.DROP))
                return ended(player, cube)
            entries.append(CubeEntry(player.opponent, CubeAction.TAKE))
            cube, owner = cube * 2, player.opponent
            single = False
        dice = roll(rng)
        results = legal_results(BACKGAMMON, board, player, dice)
        if entries and rng.random() < 0.01:
            if rng.random() < 0.5 and len(results) > 1:
                entries.append(UnplayedRoll(player, dice))
            loser, level = rng.choice(list(Side)), 1 if single else rng.randint(1, 3)
            entries.append(Resignation(loser, level))
            return ended(loser.opponent, level * cube)

        board = rng.choice(results)
        slip = nudged(rng, board, player) if rng.random() < mishaps else None
        if slip is None or slip in results:
            entries.append(Play(player, dice, board))
        elif rng.random() < 0.5:
            entries.append(Play(player, dice, board := slip, Acceptance.LET_STAND))
        else:
            entries += [Play(player, dice, board), Correction(board := slip)]
            player = rng.choice(list(Side))
        if pip_count(board, player) == 0:
            return ended(player, cube * (1 if single else BACKGAMMON.points(board, player)))
        player = player.opponent


@cache
def random_match(seed, *, mishaps=0.02, swaps=True):
    rng = random.Random(seed)
    length = rng.choice((0, 1, 3, 5))
    jacoby = length == 0 and rng.random() < 0.5
    games, score, is_crawford = [], (0, 0), False
    while max(score) < length if length else len(games) < 2:
        from_position = mishaps and rng.random() < 0.3
        cubed = from_position and length != 1 and not is_crawford and rng.random() < 0.5
        blank = GameRecord(
            ENDGAME if from_position else START,
            score=score,
            first_plays=rng.choice(list(Side)) if swaps else Side.LIGHT,
            is_crawford=is_crawford,
            cube=2 if cubed else 1,
            cube_owner=rng.choice(list(Side)) if cubed else None,
        )
        games.append(random_game(rng, blank, length=length, jacoby=jacoby, mishaps=mishaps))
        before, score = score, MatchRecord(tuple(games)).score
        is_crawford = max(before) < max(score) == length - 1
    return MatchRecord(
        tuple(games), names=("Åse", "Bo Li"), length=length, jacoby=jacoby, date="2025-03-09"
    )


def corrected_game(rng, blank, *, unseen=0.0):
    """A short game in which the players often correct the board or the turn, and then again."""
    board, player, entries = blank.start, rng.choice(list(Side)), []
    boards = [board]
    while True:
        is_over = BACKGAMMON.winner(board)
        for _ in range(rng.choice((0, 0, 0, 1, 2, 3))):
            open_boards = [b for b in boards[-6:] if not BACKGAMMON.winner(b)] or [blank.start]
            board = rng.choice(open_boards)
            board = (rng.random() < 0.3 and nudged(rng, board, player)) or board
            entries.append(Correction(board))
            player, is_over = rng.choice(list(Side)), None
        if is_over:
            result = Result(is_over, BACKGAMMON.points(board, is_over))
            return replace(blank, entries=tuple(entries), result=result)
        dice = roll(rng)
        results = legal_results(BACKGAMMON, board, player, dice)
        board = rng.choice(results)
        if rng.random() < unseen and not BACKGAMMON.winner(board):
            entries += [Play(player, dice, None, Acceptance.UNCHECKED), Correction(board)]
        else:
            entries.append(Play(player, dice, board))
        boards += [rng.choice(results), board, board]
        player = player.opponent


@cache
def corrected_match(seed, *, unseen=0.0):
    """One or two games, the first of them often the Crawford game."""
    rng = random.Random(seed)
    length = rng.choice((0, 5, 5))
    games, score = [], rng.choice(((0, 0), (4, 0), (0, 4)))
    while len(games) < 2 and not 0 < length <= max(score):
        start = rng.choice((ENDGAME, ENDGAME, LAST_CHECKERS))
        blank = GameRecord(start, score=score, first_plays=rng.choice(list(Side)))
        games.append(corrected_game(rng, blank, unseen=unseen))
        score = MatchRecord(tuple(games)).score
    return MatchRecord(tuple(games), length=length)
