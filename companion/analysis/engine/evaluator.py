"""The questions that either engine is asked, in the referee's own terms."""

from dataclasses import replace
from typing import Self

from companion.analysis.engine.evaluations import (
    Chances,
    CubeEquities,
    RankedPlay,
    RatedTurn,
    may_double,
)
from companion.analysis.engine.process import (
    EngineError,
    EngineProcess,
    EngineTrouble,
    Json,
    find_engine,
)
from referee.formats.position_ids import Situation, gnubg_id
from referee.rules.plays import legal_results, steps_of
from referee.rules.position import Position
from referee.rules.steps import Step, apply_steps
from referee.rules.variants import BACKGAMMON

DEFAULT_PLIES = 2
_LONGEST_MATCH = 64  # the size of GNU Backgammon's match equity table


class Engine:
    """Each method blocks, may be called from any thread, and raises `EngineError` on failure.

    With `uses_cube` false, as in a single game, equities are cubeless.
    """

    def __init__(self, *, niceness: int = 10, timeout: float = 600.0) -> None:
        self._process = EngineProcess(niceness=niceness, timeout=timeout)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def pid(self) -> int | None:
        """None until the first question, and after a failure."""
        return self._process.pid

    @property
    def name(self) -> str:
        """The engine that last answered, or else the one that would."""
        return self._process.name or find_engine()

    def close(self) -> None:
        self._process.close()

    def plays(
        self,
        situation: Situation,
        *,
        plies: int = DEFAULT_PLIES,
        uses_cube: bool = True,
        at_least: int = 0,
    ) -> tuple[RankedPlay, ...]:
        """The legal plays of the situation's dice, best first; none if nothing can move.

        The best `at_least`, and up to eight more that are close, are evaluated at full depth.
        """
        if _results(situation) == {situation.position}:
            return ()
        answer = self._ask("plays", situation, plies, uses_cube, accept=at_least)
        return _ranked(situation, answer["plays"])

    def cube(
        self, situation: Situation, *, plies: int = DEFAULT_PLIES, uses_cube: bool = True
    ) -> CubeEquities:
        """The position before the roll."""
        answer = self._ask("cube", replace(situation, dice=None), plies, uses_cube)
        no_double, take, drop = answer["equities"]
        wins, losses = ((1.0, 1 + gammon, 1 + gammon + more) for gammon, more in answer["prices"])
        chances = Chances(*answer["chances"])
        can_turn = uses_cube and may_double(situation)
        return CubeEquities(
            no_double, take, drop, can_turn, chances, wins, losses, _match_chances(answer)
        )

    def rate(
        self,
        situation: Situation,
        after: Position,
        *,
        plies: int = DEFAULT_PLIES,
        uses_cube: bool = True,
    ) -> RatedTurn:
        """The legal play that leads to `after`, beside the best ones."""
        assert situation.dice
        steps = steps_of(BACKGAMMON, situation.position, situation.player, situation.dice, after)
        assert steps is not None, "only a legal play can be rated"
        moves = [(step.source, step.target) for step in steps]
        answer = self._ask("rate", situation, plies, uses_cube, steps=moves)
        plays = _ranked(situation, answer["plays"]) if steps else ()
        made = next((play for play in plays if play.after == after), None)
        if steps and made is None:
            raise EngineError(EngineTrouble.DIED, "the engine did not rate the play")
        return RatedTurn(plays, made, answer["luck"], _match_chances(answer))

    def _ask(
        self, question: str, situation: Situation, plies: int, uses_cube: bool, **more: object
    ) -> Json:
        position_id = gnubg_id(_within_limits(situation))
        request = {"ask": question, "id": position_id, "plies": plies, "cubeful": uses_cube}
        return self._process.ask(request | more)


def _within_limits(situation: Situation) -> Situation:
    """The same decision, with a score and a cube that GNU Backgammon can hold."""
    away = [situation.length - won for won in situation.score]
    situation = replace(situation, is_doubled=False)
    if situation.length and min(away) > 0 and (length := max(away)) <= _LONGEST_MATCH:
        # A one-point match has no Crawford game, and a cube that is dead all the same.
        return replace(
            situation,
            length=length,
            score=(length - away[0], length - away[1]),
            cube=min(situation.cube, _LONGEST_MATCH),
            is_crawford=situation.is_crawford and min(away) == 1 < length,
        )
    return replace(
        situation, length=0, score=(0, 0), cube=min(situation.cube, 2), is_crawford=False
    )


def _results(situation: Situation) -> set[Position]:
    assert situation.dice
    return set(legal_results(BACKGAMMON, situation.position, situation.player, situation.dice))


def _ranked(situation: Situation, plays: list[Json]) -> tuple[RankedPlay, ...]:
    """Only what the referee's own rules allow, whatever the engine says."""
    legal, ranked = _results(situation), []
    for play in plays:
        steps = (Step(source, max(target, 0)) for source, target in play["steps"])
        if (after := apply_steps(situation.position, situation.player, steps)) in legal:
            legal.remove(after)
            chances = Chances(*play["chances"][:5])
            ranked.append(RankedPlay(after, play["equity"], chances, play["plies"]))
    if not ranked:
        raise EngineError(EngineTrouble.DIED, "the engine found no legal play")
    return tuple(ranked)


def _match_chances(answer: Json) -> tuple[float, float] | None:
    return (found[0], found[1]) if (found := answer["match_chances"]) else None
