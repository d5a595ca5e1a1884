"""Stored games as JSON: a line for the list, or everything that happened."""

from companion.storage import StoredGame
from companion.web.answers import Json
from companion.web.state import game_json, ids_json, ruling_json, steps_json, steps_made
from referee.formats.json_values import position_to_json
from referee.game import Entry, Kind, Setup, Standing
from referee.rules.faults import judge
from referee.rules.steps import notation

_UNREMARKABLE = (Kind.ROLLED, Kind.NAMED, Kind.PAUSED, Kind.RESUMED, Kind.STOPPED)


def summary_json(stored: StoredGame) -> Json:
    warnings = sum(entry.kind is Kind.WARNED for entry in stored.game.entries)
    return {"id": stored.id, "began": stored.began, "warnings": warnings} | game_json(stored.game)


def story_json(stored: StoredGame) -> Json:
    """A play's position is the one before it, with its steps; a warning's is what was seen."""
    game, moments = stored.game, []
    counting = {id(entry) for entry in game.line}
    before = game.entries[0].standing
    for index, entry in enumerate(game.entries):
        if entry.kind not in _UNREMARKABLE:
            moment = _moment(game.setup, before, entry)
            moment["index"], moment["has_picture"] = index, index in stored.pictures
            moments.append(moment | {"is_undone": id(entry) not in counting})
        before = entry.standing
    last = {"position": position_to_json(game.standing.position), "moments": moments}
    return summary_json(stored) | last


def _moment(setup: Setup, before: Standing, entry: Entry) -> Json:
    after, side, dice = entry.standing, entry.side, entry.dice
    shown, details = after, dict[str, object]()
    if entry.kind is Kind.WARNED and entry.seen:
        details = {"position": position_to_json(entry.seen), "ids": None}
        if entry.fault and side and dice:
            ruling = judge(setup.variant, after.position, side, dice, entry.seen)
            details["ruling"] = None if ruling.is_legal else ruling_json(ruling, setup)
    elif entry.kind is Kind.PLAYED and side and dice and not (before.lost or after.lost):
        steps = steps_made(setup.variant, before.position, side, dice, after.position)
        shown, details = before, {"steps": steps_json(side, steps), "notation": notation(steps)}
    return {
        "kind": entry.kind,
        "side": side,
        "dice": dice,
        "acceptance": entry.acceptance,
        "fault": entry.fault,
        "position": position_to_json(shown.position),
        "cube": shown.cube,
        "cube_owner": shown.cube_owner,
        "ids": ids_json(setup, shown),
    } | details
