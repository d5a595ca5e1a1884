"""Stored games as JSON: a line for the list, or everything that happened."""

from pathlib import Path

from companion.game.thrown.irregularities import announcement
from companion.speech import names_in, word
from companion.storage import StoredGame
from companion.web.directing import ruled_json
from companion.web.responses import Json
from companion.web.state import game_json, ids_json, ruling_json, steps_json, steps_made
from companion.web.words import in_each_language
from referee.formats.json_values import position_to_json
from referee.match import Entry, GameSetup, Standing
from referee.match import events as ev
from referee.rules.faults import judge
from referee.rules.steps import notation

_UNREMARKABLE = (ev.Rolled, ev.DoubleNamed, ev.Paused, ev.Resumed, ev.Stopped)


def summary_json(stored: StoredGame) -> Json:
    """A game's line in the list."""
    return game_json(stored.game) | {
        "id": stored.id,
        "began": stored.began,
        "event": stored.game.setup.occasion.event,
        "warnings": sum(isinstance(entry.event, ev.Warned) for entry in stored.game.entries),
        "is_deleted": stored.is_deleted,
        "has_gaps": stored.has_gaps,
    }


def story_json(stored: StoredGame) -> Json:
    """A game's moments. A play has the position before it, and a warning the one that was seen."""
    game, moments = stored.game, []
    counting = {id(entry) for entry in game.line}
    before = game.entries[0].standing
    source = None
    for index, entry in enumerate(game.entries):
        if isinstance(entry.event, ev.Rolled):
            source = entry.event.source
        if not isinstance(entry.event, _UNREMARKABLE):
            moment = _moment(game.setup, before, entry)
            moment["index"], moment["has_picture"] = index, index in stored.pictures
            moment["source"] = source if moment["dice"] and moment["side"] else None
            counts = id(entry) in counting or isinstance(entry.event, ev.BreakBegun | ev.Irregular)
            moments.append(moment | {"is_undone": not counts})
        before = entry.standing
    last = {"position": position_to_json(game.standing.position), "moments": moments}
    return summary_json(stored) | last


def _moment(setup: GameSetup, before: Standing, entry: Entry) -> Json:
    after, event = entry.standing, entry.event
    side, dice = ev.side_of(event), getattr(event, "dice", None)
    shown, details = after, dict[str, object]()
    if isinstance(event, ev.Warned):
        details = {"position": position_to_json(event.seen), "ids": None}
        if event.fault and side and dice:
            ruling = judge(setup.variant, after.position, side, dice, event.seen)
            details["ruling"] = None if ruling.is_legal else ruling_json(ruling, setup)
    elif isinstance(event, ev.Irregular):
        say, names = announcement(event), names_in(setup)
        details = {"said": in_each_language(lambda code: word(say, code, names)), "dice": None}
    elif isinstance(event, ev.Played) and dice and event.position and not before.position_unknown:
        steps = steps_made(setup.variant, before.position, event.side, dice, event.position)
        shown, details = (
            before,
            {"steps": steps_json(event.side, steps), "notation": notation(steps)},
        )
    elif isinstance(event, ev.Ruled):
        details = {"ruled": ruled_json(event, setup)}
    video = setup.moment_in_video(event.t)
    return {
        "kind": event.kind,
        "side": side,
        "dice": dice,
        "text": event.text if isinstance(event, ev.Noted) else None,
        "acceptance": event.acceptance if isinstance(event, ev.Played) else None,
        "fault": event.fault if isinstance(event, ev.Warned) else None,
        "position": position_to_json(shown.position),
        "cube": shown.cube,
        "cube_owner": shown.cube_owner,
        "ids": ids_json(setup, shown),
        "video": video and {"file": Path(video[0]).name, "t": round(video[1], 1)},
    } | details
