"""One table on the hall's page: its board, its score, and how much it needs the director."""

from enum import StrEnum

from companion.hall.connection import Trouble
from companion.hall.table_state import Sentence, TableState
from companion.web.responses import Json

_LOW_CLOCK = 30  # seconds
_HARMLESS_FAULTS = "pins", "speaker"  # a laptop has no pins, and often no speaker
_SHOWN = {"position", "player", "dice", "game", "clock"}


class Status(StrEnum):
    """In the order of the page."""

    IRREGULARITY = "irregularity"
    ILLEGAL = "illegal"
    OFFLINE = "offline"
    REFUSED = "refused"
    UNKNOWN = "unknown"
    FAULT = "fault"
    BREAK_OVER = "break-over"
    OUT_OF_TIME = "out-of-time"
    UNSURE = "unsure"
    DIFFERS = "differs"
    WARNED = "warned"
    LOW_CLOCK = "low-clock"
    PAUSED = "paused"
    PLAYING = "playing"
    BREAK = "break"
    FINISHED = "finished"
    IDLE = "idle"
    CONNECTING = "connecting"
    SWITCHED_OFF = "switched-off"


_ORDER = list(Status)
_URGENT = _ORDER[: _ORDER.index(Status.OUT_OF_TIME)]
_NOTABLE = _ORDER[: _ORDER.index(Status.PLAYING)]


def card_json(state: TableState | None, trouble: Trouble | None) -> Json:
    """`state` is the last that was heard, if any."""
    status, detail = _status(state, trouble)
    # A break is no reason for a table to change its place.
    rank = _ORDER.index(Status.PLAYING if status is Status.BREAK else status)
    level = "urgent" if status in _URGENT else "notable" if status in _NOTABLE else None
    card = {"status": status, "rank": rank, "level": level, "detail": detail, "state": None}
    if state and state.game and (state.is_under_way or state.game.is_decided):
        left = state.timed_break and state.timed_break.seconds_left
        card["state"] = state.model_dump(include=_SHOWN) | {"break": left}
    return card | {"is_live": trouble is None}


def _status(state: TableState | None, trouble: Trouble | None) -> tuple[Status, Sentence | None]:
    if trouble is Trouble.OFFLINE and state and not state.is_under_way:
        return Status.SWITCHED_OFF, None
    if trouble or state is None:
        return Status(trouble or Status.CONNECTING), None
    game, clock, faults = state.game, state.clock, state.faults
    if game and game.lost_on_time:
        return Status.OUT_OF_TIME, None
    if state.irregularity:
        return Status.IRREGULARITY, state.irregularity.sentence
    if state.light == "red":
        ruling = state.objection and state.objection.ruling
        return Status.ILLEGAL, ruling.sentence if ruling else None
    if fault := next((faults[part] for part in faults if part not in _HARMLESS_FAULTS), None):
        return Status.FAULT, fault
    if state.timed_break:
        return Status.BREAK if state.timed_break.seconds_left > 0 else Status.BREAK_OVER, None
    if not state.is_under_way:
        return Status.FINISHED if game and game.is_decided else Status.IDLE, None
    if state.situation in ("amber", "differs"):
        return Status.UNSURE if state.situation == "amber" else Status.DIFFERS, None
    if state.record_only and state.warnings:  # nobody at the table has heard of them
        return Status.WARNED, state.warnings[0].sentence
    if state.situation == "paused":
        return Status.PAUSED, None
    if clock and min(clock.reserves.light, clock.reserves.dark) <= _LOW_CLOCK:
        return Status.LOW_CLOCK, None
    return Status.PLAYING, None
