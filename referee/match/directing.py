"""A director's ruling: which values are possible, and what follows for the Crawford game."""

from dataclasses import replace

from referee.match.events import Ruled
from referee.match.game import Game
from referee.match.refusal import Reason, require
from referee.match.standing import Phase, is_cube_value
from referee.match.terms import LONGEST_MATCH

LONGEST_REASON = 200
LARGEST_SCORE = 99_999  # what a match file can hold
LARGEST_RULED_RESERVE = 86_400  # seconds


def check_ruling(game: Game, ruling: Ruled) -> None:
    """Raises `NotAllowed`, with the cause, if no match could stand as the ruling says."""
    reason = ruling.reason
    _check(reason.strip(), "a ruling needs a reason")
    _check(
        len(reason) <= LONGEST_REASON and reason.isprintable(),
        f"a reason is at most {LONGEST_REASON} printable characters",
    )
    _check_score(game, ruling)
    if ruling.cube is not None:
        _check_cube(game, ruling, ruling.cube)
    if ruling.is_crawford:
        _check(_is_cube_unturned(game, ruling), "the Crawford game is played with no cube")
    for seconds in ruling.reserves:
        _check(seconds is None or game.setup.terms.clock, "this match has no clock")
        _check(
            seconds is None or 1 <= seconds <= LARGEST_RULED_RESERVE,
            f"a reserve is from 1 to {LARGEST_RULED_RESERVE} seconds",
        )


def ends_match(game: Game, ruling: Ruled) -> bool:
    score, length = _stakes(game, ruling)
    return 0 < length <= max(score)


def with_crawford(game: Game, ruling: Ruled, is_wanted: bool | None = None) -> Ruled:
    """The ruling, with the Crawford game placed as its score and length imply, or as is wanted.

    It is the game being played, unless the cube has been turned in that: then it is the next.
    """
    if (ruling.score, ruling.length, is_wanted) == (None, None, None):
        return ruling
    setup, (score, length) = game.setup, _stakes(game, ruling)
    is_at_match_point = setup.uses_cube and setup.terms.crawford and max(score) == length - 1
    _check(is_at_match_point or not is_wanted, "there is no Crawford game at this score")
    is_due = is_wanted
    if is_due is None:
        is_past = length == setup.terms.length and _has_had_crawford(game)
        is_due = is_at_match_point and (length == 1 or (min(score) < max(score) and not is_past))
    if game.is_over:
        return replace(ruling, crawford_follows=is_due)
    if is_wanted or _is_cube_unturned(game, ruling):
        return replace(ruling, is_crawford=is_due)
    return replace(ruling, is_crawford=False, crawford_follows=is_due or None)


def _check(condition: object, detail: str) -> None:
    require(condition, Reason.BAD_VALUE, detail)


def _stakes(game: Game, ruling: Ruled) -> tuple[tuple[int, int], int]:
    """The score and the match's length, after the ruling."""
    score = ruling.score or game.setup.score_after(game.standing.result)
    return score, game.setup.terms.length if ruling.length is None else ruling.length


def _check_score(game: Game, ruling: Ruled) -> None:
    score, length = _stakes(game, ruling)
    if ruling.length is not None:
        _check(game.setup.terms.length, "only a match has a length")
        detail = f"a match is from 1 to {LONGEST_MATCH} points, not {length}"
        _check(0 < length <= LONGEST_MATCH, detail)
    if (ruling.score, ruling.length) == (None, None):
        return
    _check(0 <= min(score) <= max(score) <= LARGEST_SCORE, f"a score is from 0 to {LARGEST_SCORE}")
    # The last game of a match may be worth more than was needed, and those points stay.
    won = max(game.setup.score_after(game.standing.result)) if game.is_decided else 0
    is_possible = min(score) < length and max(score) <= max(length, won)
    _check(is_possible or not length, f"a match to {length} cannot stand at {score[0]}-{score[1]}")


def _check_cube(game: Game, ruling: Ruled, cube: int) -> None:
    setup = game.setup
    _check(setup.uses_cube, "the game is played with no cube")
    _check(not game.is_over, "the game is over, so rule on the score and not on the cube")
    _check(is_cube_value(cube), f"a cube cannot show {cube}")
    if cube == 1:
        _check(ruling.cube_owner is None, "a cube at 1 is in the middle, and has no owner")
        return
    _check(ruling.cube_owner or setup.is_for_money, "in a match, a turned cube needs an owner")
    is_crawford = setup.is_crawford if ruling.is_crawford is None else ruling.is_crawford
    _check(not is_crawford, "the Crawford game is played with no cube")


def _is_cube_unturned(game: Game, ruling: Ruled) -> bool:
    if ruling.cube is not None:
        return ruling.cube == 1
    return game.standing.cube == 1 and game.standing.phase is not Phase.DOUBLED


def _has_had_crawford(game: Game) -> bool:
    """Whether the Crawford game has been played to its end."""
    setup = game.setup
    if setup.is_crawford:
        return game.standing.result is not None
    return max(setup.score) == setup.terms.length - 1 and not setup.crawford_follows
