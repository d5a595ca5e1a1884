"""Answers the questions of `gnubg_script.py` with bgsage, in a process of its own.

bgsage counts plies from 1, and GNU Backgammon, whose count bgref uses, from 0.
"""

import json
import sys
from collections.abc import Callable
from dataclasses import astuple, replace
from functools import cache
from typing import Any

import bgbot_cpp
import bgsage

from companion.analysis.engine.evaluations import Chances, RankedPlay, may_double
from referee.formats.position_ids import Situation, situation_from_id
from referee.rules.plays import legal_results, steps_of
from referee.rules.position import BAR, START, Position, Side
from referee.rules.steps import Step, apply_steps
from referee.rules.variants import BACKGAMMON

Json = dict[str, Any]

_KEPT = 4  # of the best plays of a turn that is rated
_LONGEST_MATCH = 25  # the size of its match equity table
# How many plays go on to each deeper look, and from how far behind. bgsage itself would look
# deeply at every one, which takes several times as long.
_FILTERS = (8, 0.16), (4, 0.05), (3, 0.03)


def plays(at: Situation, request: Json, made: Position | None = None) -> Json:
    """Every legal play, best first. `made` is looked at as deeply as the best, however bad."""
    assert at.dice
    turn, cubeful = (BACKGAMMON, at.position, at.player, at.dice), request["cubeful"]
    results = {tuple(_board(after, at.player)): after for after in legal_results(*turn)}
    ranked = []
    for move in _analyzer(0).checker_play(die1=at.dice[0], die2=at.dice[1], **_terms(at)).moves:
        chances = Chances(*move.probs.to_list())
        equity = move.equity if cubeful else _cubeless(at, chances)
        ranked.append(RankedPlay(results[tuple(move.board)], equity, chances, 0))
    ranked.sort(key=_rank)
    for plies, (most, behind) in enumerate(_FILTERS[: request["plies"]], 1):
        close = [play for play in ranked[:most] if play.equity > ranked[0].equity - behind]
        chosen = {play.after for play in (*close, *ranked[: request.get("accept", 0)])}
        if len(chosen := chosen | {made or ranked[0].after}) == 1 and plies > 1:
            break
        deeper = (_deeper(at, p, plies, cubeful) if p.after in chosen else p for p in ranked)
        ranked = sorted(deeper, key=_rank)
    return {
        "plays": [
            {
                "steps": [(step.source, step.target) for step in steps_of(*turn, play.after) or ()],
                "equity": play.equity,
                "chances": astuple(play.chances),
                "plies": play.plies,
            }
            for rank, play in enumerate(ranked)
            if made is None or rank < _KEPT or play.after == made
        ]
    }


def cube(at: Situation, request: Json) -> Json:
    found = _analyzer(request["plies"]).cube_action(**_terms(at))
    chances = Chances(*found.probs.to_list())
    no_double = found.equity_nd if request["cubeful"] else _cubeless(at, chances)
    wins = Chances(1, 1, 0, 0, 0), Chances(1, 1, 1, 0, 0)
    values = (
        [_cubeless(at, win) for win in wins],
        [-_cubeless(at, win.for_opponent()) for win in wins],
    )
    return {
        "equities": [no_double, found.equity_dt, found.equity_dp],
        "chances": astuple(chances),
        "prices": [(gammon - 1, backgammon - gammon) for gammon, backgammon in values],
        "match_chances": _match_chances(at),
    }


def rate(at: Situation, request: Json) -> Json:
    assert at.dice
    made = apply_steps(at.position, at.player, (Step(*step) for step in request["steps"]))
    each_roll = _analyzer(1).cube_action(incl_2ply_details=True, **_terms(at))
    luck = bgsage.roll_luck(each_roll, *at.dice, is_opening_roll=at.position == START)
    facts = {"luck": luck.luck if luck else 0.0, "match_chances": _match_chances(at)}
    return facts | (plays(at, request, made) if request["steps"] else {})


@cache
def _analyzer(plies: int) -> Any:
    return bgsage.BgBotAnalyzer(eval_level=f"{plies + 1}ply", parallel_threads=2)


def _rank(play: RankedPlay) -> tuple[int, float]:
    return -play.plies, -play.equity


def _deeper(at: Situation, play: RankedPlay, plies: int, cubeful: bool) -> RankedPlay:
    """A play is worth what the opponent's best cube action then leaves."""
    if BACKGAMMON.winner(play.after):
        return replace(play, plies=plies)
    reply = replace(at, position=play.after, player=at.player.opponent)
    found = _analyzer(plies).cube_action(**_terms(reply))
    chances = Chances(*found.probs.to_list()).for_opponent()
    equity = -(found.optimal_equity if may_double(reply) else found.equity_nd)
    return RankedPlay(play.after, equity if cubeful else _cubeless(at, chances), chances, plies)


def _cubeless(at: Situation, chances: Chances) -> float:
    if at.length:
        chance = bgbot_cpp.cubeless_mwc(astuple(chances), **_match(at))
        return float(bgbot_cpp.mwc2eq(chance, **_match(at)))
    win, *extras = astuple(chances)
    has_gammons = not (at.jacoby and at.cube_owner is None)
    return float(2 * win - 1 + has_gammons * (sum(extras[:2]) - sum(extras[2:])))


def _match_chances(at: Situation) -> list[float] | None:
    return [bgbot_cpp.eq2mwc(equity, **_match(at)) for equity in (-1, 1)] if at.length else None


def _board(position: Position, player: Side) -> list[int]:
    """The opponent's bar, the points with the opponent's checkers negative, and the bar."""
    own, other = position.counts(player), position.counts(player.opponent)
    return [other[BAR], *(own[point] - other[BAR - point] for point in range(1, BAR)), own[BAR]]


def _terms(at: Situation) -> Json:
    owner = {None: "centered", at.player: "player"}.get(at.cube_owner, "opponent")
    rules = {"cube_owner": owner, "jacoby": at.jacoby, "beaver": False}
    return {"board": _board(at.position, at.player)} | rules | _match(at)


def _match(at: Situation) -> Json:
    """A longer match than the table's is shortened, and keeps its lead. Money is 0 away."""
    away = [at.length - won for won in (at.score if at.player is Side.LIGHT else at.score[::-1])]
    excess = max(*away, _LONGEST_MATCH) - _LONGEST_MATCH
    own, other = (max(each - excess, min(each, 4)) for each in away)
    return {"away1": own, "away2": other, "cube_value": at.cube, "is_crawford": at.is_crawford}


def serve() -> None:
    questions: dict[str, Callable[..., Json]] = {"plays": plays, "cube": cube, "rate": rate}
    print("{}", flush=True)
    for line in sys.stdin:
        request = json.loads(line)
        try:
            answer = questions[request["ask"]](situation_from_id(request["id"]), request)
        except Exception as error:
            answer = {"error": f"{type(error).__name__}: {error}"}
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    serve()
