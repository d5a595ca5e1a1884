"""Each player's error rate and luck, and the worst plays of a match.

Losses and luck are in GNU Backgammon's normalised equity: 1 is a single game at the current cube.
"""

import threading
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from typing import Any

from companion.review.gnubg import ReviewError, analyse
from referee.formats.json_values import position_to_json
from referee.formats.mat.writing import write_match
from referee.formats.turns import turns_of
from referee.match.record import GameRecord, MatchRecord, Play
from referee.rules.position import Dice, Position, Side
from referee.rules.steps import Step, apply_steps, notation
from referee.rules.variants import BACKGAMMON

DEFAULT_PLIES = 2
_LONGEST_MATCH = 64  # the size of GNU Backgammon's match equity table
_SMALLEST_LOSS = 0.005  # less is within the noise of the evaluation
_COLUMNS = "XO"  # GNU Backgammon's names for the left and the right player
_CUBE_ERRORS = ("missed-double", "wrong-double", "wrong-take", "wrong-drop")
# Not `set cube use off`, after which GNU Backgammon imports a set position for the wrong player.
_CUBELESS = (
    "set analysis cube off",
    "set analysis chequerplay evaluation cubeful off",
    "set analysis luckanalysis cubeful off",
)


@dataclass(frozen=True, slots=True)
class PlayerReview:
    name: str
    error_rate: float  # thousandths lost for each decision
    decisions: int  # unforced plays, and cube decisions that were close or acted on
    checker_loss: float
    cube_loss: float
    cube_errors: dict[str, int]
    luck: float


@dataclass(frozen=True, slots=True)
class Mistake:
    game: int  # within the match, from 1
    play: int  # within the game, from 1, turns with no move included
    name: str
    player: Side
    dice: Dice
    loss: float
    before: Position
    played: Position
    played_steps: tuple[Step, ...]
    better: Position
    better_steps: tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class Review:
    players: tuple[PlayerReview, PlayerReview]
    mistakes: tuple[Mistake, ...]  # worst first
    plies: int


def review_match(
    record: MatchRecord,
    *,
    plies: int = DEFAULT_PLIES,
    must_wait: Callable[[], bool] = lambda: False,
    cancel: threading.Event | None = None,
) -> Review:
    """Blocks until the analysis is done, which takes minutes on a Pi.

    The analysis stands still for as long as `must_wait` says so. Raises `ReviewCancelled` soon
    after `cancel` is set, and `ReviewError` if the match cannot be reviewed.
    """
    if record.variant != BACKGAMMON:
        raise ReviewError(f"GNU Backgammon cannot analyse {record.variant.name}")
    if record.length > _LONGEST_MATCH:
        raise ReviewError(f"GNU Backgammon cannot analyse a match to more than {_LONGEST_MATCH}")
    if not any(isinstance(entry, Play) for game in record.games for entry in game.entries):
        raise ReviewError("there is no play to review yet")
    settings = [
        f"set jacoby {'on' if record.jacoby else 'off'}",
        "set beavers 0",
        f"set analysis chequerplay evaluation plies {plies}",
        f"set analysis cubedecision evaluation plies {plies}",
    ]
    if not record.uses_cube:
        settings += _CUBELESS
    found = analyse(
        write_match(record), settings, must_wait=must_wait, cancel=cancel or threading.Event()
    )
    games = zip(record.games, found["games"], strict=False)
    mistakes = [
        mistake
        for number, (game, analysed) in enumerate(games, 1)
        for mistake in _mistakes(record, number, game, analysed["game"])
    ]
    first, second = (
        _player(record.name(person), found.get("stats", {}).get(column, {}))
        for person, column in enumerate(_COLUMNS)
    )
    return Review((first, second), tuple(sorted(mistakes, key=lambda m: -m.loss)), plies)


def review_to_json(review: Review, worst: int) -> dict[str, Any]:
    return {
        "plies": review.plies,
        "players": [asdict(player) for player in review.players],
        "worst": [
            {
                "game": mistake.game,
                "play": mistake.play,
                "name": mistake.name,
                "player": mistake.player.value,
                "dice": list(mistake.dice),
                "loss": mistake.loss,
                "before": position_to_json(mistake.before),
                "played": position_to_json(mistake.played),
                "played_steps": notation(mistake.played_steps),
                "better": position_to_json(mistake.better),
                "better_steps": notation(mistake.better_steps),
            }
            for mistake in review.mistakes[:worst]
        ],
    }


def _player(name: str, statistics: dict[str, Any]) -> PlayerReview:
    moves, cube = statistics.get("moves", {}), statistics.get("cube", {})
    checker_loss = moves.get("error-skill", 0.0)
    cube_loss = sum(v for key, v in cube.items() if key.startswith("err-") and "-skill" in key)
    decisions = moves.get("unforced-moves", 0) + cube.get("close-cube", 0)
    return PlayerReview(
        name,
        error_rate=round(1000 * (checker_loss + cube_loss) / max(decisions, 1), 1),
        decisions=decisions,
        checker_loss=round(checker_loss, 3),
        cube_loss=round(float(cube_loss), 3),
        cube_errors={
            kind: sum(n for key, n in cube.items() if key.startswith(kind)) for kind in _CUBE_ERRORS
        },
        luck=round(statistics.get("dice", {}).get("luck", 0.0), 3),
    )


def _mistakes(
    record: MatchRecord, number: int, game: GameRecord, actions: list[dict[str, Any]]
) -> Iterator[Mistake]:
    plays = ((t, t.entry) for t in turns_of(BACKGAMMON, game) if isinstance(t.entry, Play))
    rolls = (action for action in actions if "dice" in action)
    for count, ((turn, play), roll) in enumerate(zip(plays, rolls, strict=False), 1):
        if sorted(roll["dice"]) != sorted(play.dice):
            raise ReviewError(f"GNU Backgammon misread play {count} of game {number}")
        analysis = roll.get("analysis", {})
        if not (turn.before and turn.steps and play.after and analysis.get("moves")):
            continue
        best, made = analysis["moves"][0], analysis["moves"][analysis["imove"]]
        if (loss := best["score"] - made["score"]) < _SMALLEST_LOSS:
            continue
        better, better_steps = _made(turn.before, play.player, best["move"])
        yield Mistake(
            number,
            count,
            record.name(game.person(play.player)),
            play.player,
            play.dice,
            round(loss, 3),
            turn.before,
            play.after,
            turn.steps,
            better,
            better_steps,
        )


def _made(
    position: Position, player: Side, moves: list[list[int]]
) -> tuple[Position, tuple[Step, ...]]:
    """The result of GNU Backgammon's moves, and those moves with their hits marked."""
    steps = []
    for source, target in sorted(moves, reverse=True):
        after = apply_steps(position, player, [step := Step(source, max(target, 0))])
        hit = after.counts(player.opponent) != position.counts(player.opponent)
        steps.append(Step(step.source, step.target, hit))
        position = after
    return position, tuple(steps)
