"""Compares the lines of a transcription with the truth."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from referee.match import GameSetup
from referee.match.irregularity import Irregularity
from referee.tracking.decoder import LIVE, Decoder
from referee.tracking.lines import irregularity_json
from referee.tracking.observation import Observation
from simulation.thrown.moments import Script

Json = dict[str, Any]

_SAME_MOMENT = 10.0  # seconds
_SAME_END = 60.0
_WARNING_WINDOW = (-1.0, 2.5)


@dataclass
class Score:
    """Lines are right, asked or wrong; illegal plays are caught or missed."""

    counts: Counter[str] = field(default_factory=Counter)
    remarks: list[str] = field(default_factory=list)

    def add(self, outcome: str, line: Json | None = None) -> None:
        self.counts[outcome] += 1
        if line:
            what = (line.get(key) for key in ("event", "player", "dice", "verdict", "points"))
            self.remarks.append(f"{line['t']} {outcome}: {' '.join(map(str, filter(None, what)))}")


def first_turns(script: Script, turns: int) -> Script:
    """Up to the first view after that many turns, or more: an illegal play stands only later."""
    plays = [line for line in script.truth if line["event"] == "play"]
    last = next((line for line in plays[turns - 1 : -1] if line["verdict"] == "legal"), None)
    if last is None:
        return script
    end = next(moment.t for moment in script.moments if moment.t >= last["t"] and not moment.dice)
    moments = [moment for moment in script.moments if moment.t <= end]
    return Script(moments, [line for line in script.truth if line["t"] <= end])


def followed_live(setup: GameSetup, views: Iterable[Observation]) -> list[Json]:
    """The decoder's lines, warnings and irregularities."""
    decoder, lines = Decoder(setup, LIVE), []
    for view in views:
        lines += (line.as_json() for line in decoder.see(view))
        if decoder.warning:
            lines.append({"t": view.t, "event": "warning", "player": decoder.warning.player.value})
        if decoder.irregularity:
            lines.append(irregularity_json(decoder.irregularity, decoder.best.game_number))
    return lines + [line.as_json() for line in decoder.finish()]


def score(truth: list[Json], answers: list[Json], *, live: bool = False) -> Score:
    result = Score()
    lines = [line for line in answers if _is_recorded(line)]
    doubts = [line["t"] for line in lines if not line["sure"]]
    wanted = [line for line in truth if line["event"] not in ("slip", "roll")]
    paired: dict[int, Json] = {}
    for is_exact in (True, False):
        for index, true in enumerate(wanted):
            near = [line for line in lines if index not in paired and _is_near(true, line)]
            near = [line for line in near if not is_exact or _content(line) == _content(true)]
            if near:
                paired[index] = min(near, key=lambda line: abs(line["t"] - true["t"]))
                lines.remove(paired[index])
    for index, true in enumerate(wanted):
        line = paired.get(index)
        if true["event"] == "play":
            result.add("rolls")
            if line and sorted(line["dice"] or ()) == sorted(true["dice"]):
                result.add("rolls right")
            if true["verdict"] == "legal":
                result.add("legal plays")
        if line and line["sure"]:
            is_right = _content(line) == _content(true)
            result.add("right" if is_right else "wrong", None if is_right else true)
        else:
            is_asked = line or any(abs(t - true["t"]) <= _SAME_MOMENT for t in doubts)
            result.add("asked" if is_asked else "wrong", true)
    for extra in lines:
        result.add("wrong" if extra["sure"] else "asked", extra | {"event": f"+{extra['event']}"})
    for call in (line for line in answers if line["event"] == "irregularity"):
        if call["kind"] != Irregularity.SET_UP_AGAIN:  # only a question; no script has others
            result.add("false alarm", call)
    if live:
        _score_warnings(result, truth, [line for line in answers if line["event"] == "warning"])
    return result


def _score_warnings(result: Score, truth: list[Json], warnings: list[Json]) -> None:
    early, late = _WARNING_WINDOW
    for true in (line for line in truth if line.get("verdict") == "illegal"):
        timely = [
            warning
            for warning in warnings
            if warning["player"] == true["player"] and early <= warning["t"] - true["t"] <= late
        ]
        result.add("caught" if timely else "missed", None if timely else true)
        if timely:
            warnings.remove(timely[0])
    for warning in warnings:
        result.add("false alarm", warning)


def _is_recorded(line: Json) -> bool:
    """A turn for which nobody threw may be left out."""
    is_pass = line["event"] == "play" and not line["dice"] and line["sure"]
    return line["event"] not in ("warning", "irregularity") and not is_pass


def _is_near(true: Json, line: Json) -> bool:
    leeway = _SAME_END if true["event"] == "end" else _SAME_MOMENT
    is_alike = (true["event"], true["player"]) == (line["event"], line["player"])
    return is_alike and abs(true["t"] - line["t"]) <= leeway


def _content(line: Json) -> tuple[Any, ...]:
    if line["event"] == "play":
        position = line["position"]
        dice = sorted(line["dice"] or ())
        return line["game"], dice, position["light"], position["dark"], line["verdict"]
    return line["game"], line["cube"] if line["event"] in ("double", "take") else line.get("points")
