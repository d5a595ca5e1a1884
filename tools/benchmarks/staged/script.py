"""Films a generated game: the shots, the presses, and what was truly on the board at each."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice

from benchmarks.staged.checkers import Checkers
from benchmarks.staged.players import Play, game
from benchmarks.staged.studio import Studio
from calibration.setup import Home
from referee import ACEY_DEUCEY, BACKGAMMON, Variant
from training.pictures.chance import Array, Chance
from training.pictures.faults import FAULTS

SEED = 9000  # training draws its boards from another

# The odds that a board suffers this throughout.
ON_A_BOARD = dict.fromkeys(FAULTS, 0.2) | {
    "crooked rows": 0.15,
    "hits beside": 0.15,
    "acey-deucey": 0.2,
}
# The odds that this happens in a play.
IN_A_PLAY = {
    "tidied row": 0.1,
    "knocked checker": 0.05,
    "between points": 0.01,
    "dice on the board": 0.05,
    "body's shadow": 0.06,
    "light change": 0.015,
    "nudge": 0.03,
    "folded": 0.004,
    "hand at the press": 0.1,
    "early reach": 0.08,
}
HARDSHIPS = ON_A_BOARD | IN_A_PLAY


@dataclass(frozen=True)
class Take:
    """One play. Each shot is a JPEG, and the number of frames for which it stays."""

    play: Play
    before_press: list[tuple[Array, int]]
    after_press: list[tuple[Array, int]]
    hardships: frozenset[str]


@dataclass(frozen=True)
class StagedGame:
    variant: Variant
    opening: Array
    takes: list[Take] = field(default_factory=list)


@dataclass(frozen=True)
class StagedBoard:
    number: int
    start: Array
    home: Home  # light's
    hardships: frozenset[str]
    games: list[StagedGame]


def _drawn(chance: Chance, names: Mapping[str, float], odds: Mapping[str, float]) -> frozenset[str]:
    return frozenset(name for name in names if chance.odds(odds.get(name, 0)))


def _take(
    chance: Chance, studio: Studio, checkers: Checkers, play: Play, hard: frozenset[str]
) -> Take:
    scene, shots = studio.scene, []
    checkers.show(play.after)
    if "folded" in hard:
        studio.fold()
        shots.append((studio.shoot(), 8))
        studio.nudge(1.5)
        checkers.tidy(everything=True)
    if "tidied row" in hard:
        checkers.tidy()
    if "knocked checker" in hard:
        checkers.knock()
    straddled = checkers.straddle() if "between points" in hard and not play.slip else None
    if "light change" in hard:
        studio.change_light()
    if "nudge" in hard:
        studio.nudge(chance.scale(0.1, 1.2))
    studio.lean_over("body's shadow" in hard)
    studio.lay(
        checkers.all,
        scene.random_props(checkers.all, cups=False) if "dice on the board" in hard else (),
    )
    if straddled is not None:
        checkers.lay_again(straddled)
    hand, rest = studio.shoot([scene.random_hand()]), studio.shoot()
    if "hand at the press" in hard:
        before, after = [(hand, chance.whole(1, 6))], [(hand, chance.whole(1, 7)), (rest, 14)]
    elif "early reach" in hard:
        before, after = [(hand, 1), (rest, 5)], [(hand, 4), (rest, 10)]
    else:
        before, after = [(hand, 1), (rest, 5)], [(rest, 10)]
    return Take(play, shots + before, after, hard | {"pile"} if checkers.has_pile else hard)


def stage(
    number: int,
    plays: int,
    odds: Mapping[str, float] = HARDSHIPS,
    colours: tuple[Array, Array] | None = None,
) -> StagedBoard:
    """The same arguments always give the same film. `colours` replace the checkers' own."""
    chance = Chance(SEED, number)
    studio, hard = Studio(chance), _drawn(chance, ON_A_BOARD, odds)
    if colours:
        studio.scene.look = studio.scene.look.dyed(*colours)
    checkers = Checkers(
        chance,
        studio.scene.build,
        hits_beside="hits beside" in hard,
        crooked="crooked rows" in hard,
    )

    def set_up(variant: Variant) -> Array:
        checkers.show(ACEY_DEUCEY.start)
        checkers.show(variant.start)
        studio.lay(checkers.all, ())
        return studio.shoot()

    def takes(variant: Variant) -> Iterator[Take]:
        for play in game(chance, variant):
            yield _take(chance, studio, checkers, play, _drawn(chance, IN_A_PLAY, odds))

    board = StagedBoard(number, set_up(BACKGAMMON), checkers.home, hard, [])
    variant = ACEY_DEUCEY if "acey-deucey" in hard else BACKGAMMON
    while plays:
        board.games.append(StagedGame(variant, set_up(variant)))
        board.games[-1].takes.extend(islice(takes(variant), plays))
        plays -= len(board.games[-1].takes)
    return board
