"""Turns the JSON of format version 1 into today's. The stored rows themselves are never changed."""

from typing import Any

from referee.match import Game

Json = dict[str, Any]

_UNDOABLE = ("named", "played", "corrected", "doubled", "took", "dropped", "resigned", "abandoned")


def upgraded_setup(setup: Json) -> Json:
    terms = setup.get("terms", {})
    return setup | {"terms": terms | {"dice": "entered"}} if terms.get("own_dice") else setup


def upgraded_standing(standing: Json) -> Json:
    changes: Json = {}
    if isinstance(offer := standing.get("resignation"), list):
        changes["resignation"] = {"player": offer[0], "level": offer[1]}
    if isinstance(result := standing.get("result"), list):
        changes["result"] = {"winner": result[0], "points": result[1]}
    if "kept" in standing:
        changes["shown_rolls"] = standing["kept"]
    if "lost" in standing:
        changes["position_unknown"] = standing["lost"]
    return standing | changes


def upgraded_entry(entry: Json, so_far: Game) -> Json:
    """Completes an entry, which had no time and left to its standing whatever that could tell."""
    standing, kind = entry["standing"], entry["kind"]
    event: Json = {"t": 0.0, "dice": None} | entry
    if kind in ("played", "settled", "corrected"):
        event["position"] = None if standing.get("lost") else standing["position"]
    if kind == "played":
        event["alternatives"] = standing.get("rivals", [])
    elif kind == "corrected":
        event |= {"phase": standing["phase"], "bonus": standing.get("bonus", False)}
    elif kind == "offered":
        event["level"] = standing["resignation"][1]
    elif kind == "undone":
        kinds = [earlier.event.kind for earlier in so_far.line]
        event["kept"] = max(index for index, each in enumerate(kinds) if each in _UNDOABLE)
    return event
