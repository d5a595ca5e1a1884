"""The box's decisions in backgammon."""

from dataclasses import dataclass, replace
from functools import partial

from companion.analysis.engine import DEFAULT_PLIES, CubeAdvice, CubeEquities, Engine, may_double
from companion.analysis.opponent.judgement import Judgement
from referee.formats.position_ids import Situation
from referee.match.assistance import Level
from referee.rules.plays import legal_results
from referee.rules.position import BAR, Position, Side
from referee.rules.variants import BACKGAMMON, Variant

_CERTAIN = 0.0005  # a smaller chance counts as none
_GOODWILL = 0.002  # the equity that it gives up to accept a resignation


@dataclass(frozen=True, slots=True)
class BeforeRoll:
    """With neither, the box just rolls."""

    doubles: bool = False
    resigns: int = 0  # 1 a single game, 2 a gammon, 3 a backgammon


class BackgammonOpponent:
    """Each method blocks, and may raise `EngineError`. Only `play` is ever told of dice."""

    def __init__(
        self,
        engine: Engine,
        level: Level,
        *,
        uses_cube: bool,
        variant: Variant = BACKGAMMON,
        seed: int = 0,
    ) -> None:
        self._variant, self._uses_cube = variant, uses_cube
        self._judgement = Judgement(level, seed)
        plies = DEFAULT_PLIES if level is Level.FULL else 0
        self._plays = partial(engine.plays, plies=plies, uses_cube=uses_cube, variant=variant)
        self._cube = partial(engine.cube, plies=plies, uses_cube=uses_cube, variant=variant)

    def play(self, situation: Situation) -> Position:
        assert situation.dice
        results = legal_results(self._variant, situation.position, situation.player, situation.dice)
        if len(results) == 1:
            return results[0]
        plays = self._plays(situation)
        plays = tuple(play for play in plays if play.plies == plays[0].plies)
        return plays[self._judgement.choose([play.equity for play in plays], situation)].after

    def before_roll(self, situation: Situation) -> BeforeRoll:
        is_race = _is_race(situation.position)
        if not (is_race or (self._uses_cube and may_double(situation))):
            return BeforeRoll()
        cube = self._cube(situation)
        if is_race and (level := _certain_loss(cube)):
            return BeforeRoll(resigns=level)
        advice = self._as_judged(cube, situation).advice
        return BeforeRoll(doubles=advice in (CubeAdvice.DOUBLE_TAKE, CubeAdvice.DOUBLE_PASS))

    def takes(self, situation: Situation) -> bool:
        """The doubler is on roll, and the cube is as it was before the double."""
        return self._as_judged(self._cube(situation), situation).is_take

    def accepts(self, situation: Situation, side: Side, level: int) -> bool:
        """Whether the box, as `side`, gets as much from a resignation as from playing on."""
        cube = self._cube(situation)
        equity = cube.best
        if situation.dice:
            plays = self._plays(situation)
            passed = replace(situation, player=situation.player.opponent)
            equity = plays[0].equity if plays else -self._cube(passed).best
        if situation.player is side:
            return cube.win_values[level - 1] >= equity - _GOODWILL
        return cube.loss_values[level - 1] >= -equity - _GOODWILL

    def _as_judged(self, cube: CubeEquities, situation: Situation) -> CubeEquities:
        """A misjudged position is misjudged twice as much at twice the stakes."""
        doubt = 4 * cube.chances.win * (1 - cube.chances.win)
        error = self._judgement.error(situation) * doubt
        return replace(cube, no_double=cube.no_double + error / 2, take=cube.take + error)


def _is_race(position: Position) -> bool:
    rearmost = (
        max(point for point, count in enumerate(position.counts(side)) if count) for side in Side
    )
    return sum(rearmost) < BAR


def _certain_loss(cube: CubeEquities) -> int:
    """The level at which the game is lost whatever the dice do, or 0."""
    chances = cube.chances
    worst_first = (chances.lose_backgammon, chances.lose_gammon, 1 - chances.win)
    for level, chance in zip((3, 2, 1), worst_first, strict=True):
        counts = level == 1 or cube.loss_values[level - 1] > cube.loss_values[level - 2] + _CERTAIN
        if counts and chance > _CERTAIN:
            return level if chance > 1 - _CERTAIN else 0
    return 0
