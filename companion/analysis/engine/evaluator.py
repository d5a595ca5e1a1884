"""The questions that either engine is asked, in the referee's own terms."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Self

from companion.analysis.engine.cubeless import cubeless_prices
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
from referee.rules.variants import BACKGAMMON, Variant

DEFAULT_PLIES = 2
_LONGEST_MATCH = 64  # the size of GNU Backgammon's match equity table
_CLOSE_PLAYS, _CLOSE = 8, 0.16  # those that get a deeper look, as in GNU Backgammon
_KEPT = 4  # of the best plays of a turn that is rated


class Engine:
    """Each method blocks, may be called from any thread, and raises `EngineError` on failure.

    With `uses_cube` false, as in a single game, equities are cubeless. `variant` must suit
    the engine, and says which plays are legal and what a game can be worth.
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
        variant: Variant = BACKGAMMON,
    ) -> tuple[RankedPlay, ...]:
        """The legal plays of the situation's dice, best first; none if nothing can move.

        The best `at_least`, and up to eight more that are close, are evaluated at full depth.
        """
        if _results(situation, variant) == {situation.position}:
            return ()
        if _needs_own_prices(situation, uses_cube, variant):
            return self._repriced_plays(situation, plies, variant, at_least)
        answer = self._ask("plays", situation, plies, uses_cube, accept=at_least)
        return _ranked(situation, answer["plays"], variant)

    def cube(
        self,
        situation: Situation,
        *,
        plies: int = DEFAULT_PLIES,
        uses_cube: bool = True,
        variant: Variant = BACKGAMMON,
    ) -> CubeEquities:
        """The position before the roll."""
        answer = self._ask("cube", replace(situation, dice=None), plies, uses_cube)
        no_double, take, drop = answer["equities"]
        wins, losses = ((1.0, 1 + gammon, 1 + gammon + more) for gammon, more in answer["prices"])
        chances = Chances(*answer["chances"])
        if _needs_own_prices(situation, uses_cube, variant):
            prices = cubeless_prices(variant, situation)
            values = prices.wins, prices.losses, prices.match_chances
            return CubeEquities(prices.equity(chances), take, drop, False, chances, *values)
        can_turn = uses_cube and may_double(situation)
        values = wins, losses, _match_chances(answer)
        return CubeEquities(no_double, take, drop, can_turn, chances, *values, situation.beavers)

    def rate(
        self,
        situation: Situation,
        after: Position,
        *,
        plies: int = DEFAULT_PLIES,
        uses_cube: bool = True,
        variant: Variant = BACKGAMMON,
    ) -> RatedTurn:
        """The legal play that leads to `after`, beside the best ones."""
        assert situation.dice
        steps = steps_of(variant, situation.position, situation.player, situation.dice, after)
        assert steps is not None, "only a legal play can be rated"
        moves = [(step.source, step.target) for step in steps]
        if _needs_own_prices(situation, uses_cube, variant):
            answer = self._ask("rate", situation, 0, uses_cube, steps=moves)  # for the luck
            answer["match_chances"] = cubeless_prices(variant, situation).match_chances
            plays = self._repriced_plays(situation, plies, variant, made=after) if steps else ()
            plays = tuple(p for rank, p in enumerate(plays) if rank < _KEPT or p.after == after)
        else:
            answer = self._ask("rate", situation, plies, uses_cube, steps=moves)
            plays = _ranked(situation, answer["plays"], variant) if steps else ()
        made = next((play for play in plays if play.after == after), None)
        if steps and made is None:
            raise EngineError(EngineTrouble.DIED, "the engine did not rate the play")
        return RatedTurn(plays, made, answer["luck"], _match_chances(answer))

    def _repriced_plays(
        self,
        situation: Situation,
        plies: int,
        variant: Variant,
        at_least: int = 0,
        made: Position | None = None,
    ) -> tuple[RankedPlay, ...]:
        """Ranked by the game's own prices from the first glance on, so that none is overlooked."""
        prices = cubeless_prices(variant, situation)

        def by_price(plays: Iterable[RankedPlay]) -> list[RankedPlay]:
            priced = (replace(play, equity=prices.equity(play.chances)) for play in plays)
            return sorted(priced, key=lambda play: (-play.plies, -play.equity))

        def deeper(play: RankedPlay) -> RankedPlay:
            if not plies or variant.winner(play.after):
                return replace(play, plies=plies)
            reply = replace(situation, position=play.after, player=situation.player.opponent)
            chances = self.cube(reply, plies=plies, uses_cube=False).chances.for_opponent()
            return replace(play, chances=chances, plies=plies)

        answer = self._ask("plays", situation, 0, False, accept=0)
        glance = by_price(_ranked(situation, answer["plays"], variant))
        close = (play for play in glance[:_CLOSE_PLAYS] if play.equity > glance[0].equity - _CLOSE)
        chosen = {made, *(play.after for play in (*close, *glance[:at_least]))}
        return tuple(by_price(deeper(play) if play.after in chosen else play for play in glance))

    def _ask(
        self, question: str, situation: Situation, plies: int, uses_cube: bool, **more: object
    ) -> Json:
        position_id = gnubg_id(_within_limits(situation))
        request = {"ask": question, "id": position_id, "plies": plies, "cubeful": uses_cube}
        return self._process.ask(request | more)


def _needs_own_prices(situation: Situation, uses_cube: bool, variant: Variant) -> bool:
    """The engine's own hold with a cube, and in a single game of backgammon."""
    return not uses_cube and (situation.length > 0 or not variant.has_cube)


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


def _results(situation: Situation, variant: Variant) -> set[Position]:
    assert situation.dice
    return set(legal_results(variant, situation.position, situation.player, situation.dice))


def _ranked(situation: Situation, plays: list[Json], variant: Variant) -> tuple[RankedPlay, ...]:
    """Only what the referee's own rules allow, whatever the engine says."""
    legal, ranked = _results(situation, variant), []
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
