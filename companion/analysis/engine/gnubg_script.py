"""Runs inside GNU Backgammon's own Python, and answers one line of JSON with another.

A request holds only numbers and position IDs that bgref made. The script ends when its input
closes, so the engine never outlives bgref. Each evaluation call takes at least 10 ms, since GNU
Backgammon polls its worker thread: that is why a request is a whole decision, not one position.
"""

import json
import os
from functools import lru_cache
from typing import Any

import gnubg

Json = dict[str, Any]

_KEPT = 4  # of the best plays of a turn that is rated
_SETTINGS = (
    "display off",
    "threads 1",
    "confirm new off",
    "player 0 human",
    "player 1 human",
    "automatic game off",
    "automatic roll off",
    "automatic move off",
    "automatic bearoff off",
    "beavers 0",
    "analysis cube off",
)


@lru_cache(maxsize=1)
def clear_cache_for(*, is_match: bool) -> None:
    """Once at each change, since the cache mixes up money play and double match point."""
    gnubg.command("clear cache")


def set_up(request: Json, purpose: str) -> None:
    position_id, match_id = request["id"].split(":")
    cubeful = "on" if request["cubeful"] else "off"
    for decision in ("chequerplay", "cubedecision"):
        gnubg.command(f"set {purpose} {decision} evaluation plies {request['plies']:d}")
        gnubg.command(f"set {purpose} {decision} evaluation cubeful {cubeful}")
    gnubg.command(f"set analysis luckanalysis cubeful {cubeful}")
    gnubg.command(f"set matchid {match_id}")
    clear_cache_for(is_match=gnubg.cubeinfo()["matchto"] > 0)
    gnubg.command(f"set board {position_id}")
    if gnubg.positionid() != position_id:
        raise ValueError("it would not set up the position")


def plays(request: Json) -> Json:
    """Every legal play, best first."""
    set_up(request, "evaluation")
    for plies in range(1, request["plies"] + 1):
        gnubg.command(f"set evaluation movefilter {plies} 0 {request['accept']:d} 8 0.16")
    return {
        "plays": [
            {
                "steps": gnubg.parsemove(play["move"]),
                "equity": play["equity"],
                "chances": play["details"]["probs"],
                "plies": play["context"]["plies"],
            }
            for play in gnubg.hint()["hint"]
        ]
    }


def cube(request: Json) -> Json:
    """The equities of the cube actions, and what a gammon and a backgammon add to each side."""
    set_up(request, "evaluation")
    info = gnubg.cubeinfo()
    prices = info["gammonprice"]
    return {
        "equities": gnubg.cfevaluate()[1:4],
        "chances": gnubg.evaluate()[:5],
        "prices": [prices[info["move"]], prices[1 - info["move"]]],
        "match_chances": match_chances(),
    }


def rate(request: Json) -> Json:
    """GNU Backgammon's own analysis of one turn: the roll's luck, and the play that was made."""
    set_up(request, "analysis")
    stakes = match_chances()
    steps = " ".join(f"{source:d}/{target:d}" for source, target in request["steps"])
    gnubg.command(f"move {steps}")
    gnubg.command("analyse game")
    record = gnubg.match(boards=0)["games"][0]["game"]
    (analysis,) = (action["analysis"] for action in record if action["action"] == "move")
    ranked = analysis.get("moves", [])
    kept = [play for rank, play in enumerate(ranked) if rank < _KEPT or rank == analysis["imove"]]
    return {
        "plays": [
            {
                "steps": play["move"],
                "equity": play["score"],
                "chances": play["probs"],
                "plies": request["plies"],
            }
            for play in kept
        ],
        "luck": analysis.get("luck-value", 0.0),
        "match_chances": stakes,
    }


def match_chances() -> list[float] | None:
    """The chance of winning the match after a single loss, and after a single win."""
    return [gnubg.eq2mwc(-1.0), gnubg.eq2mwc(1.0)] if gnubg.cubeinfo()["matchto"] else None


def serve() -> None:
    # GNU Backgammon would otherwise read and write among the questions and answers.
    requests, answers, nowhere = os.dup(0), os.dup(1), os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    for setting in _SETTINGS:
        gnubg.command(f"set {setting}")
    questions = {"plays": plays, "cube": cube, "rate": rate}
    with os.fdopen(requests) as lines, os.fdopen(answers, "w") as output:
        print("\n{}", file=output, flush=True)
        for line in lines:
            request = json.loads(line)
            try:
                answer = questions[request["ask"]](request)
            except Exception as error:
                answer = {"error": f"{type(error).__name__}: {error}"}
            print(json.dumps(answer), file=output, flush=True)


serve()
