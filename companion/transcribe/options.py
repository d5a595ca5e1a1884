"""What a person can choose from about one line of a transcript."""

from collections.abc import Sequence
from dataclasses import replace

from companion.transcribe.codec import Json
from companion.transcribe.wording import ruling_on
from referee.formats.json_values import position_to_json
from referee.match import GameSetup
from referee.rules.steps import notation
from referee.tracking.lines import Line, LineKind

_MOST_OPTIONS = 6
_SAME_MOMENT = 1.0  # seconds
_SHOWN = "kind", "player", "dice", "steps", "points"


def options_json(line: Line, first_lines: Sequence[Line], setup: GameSetup) -> list[Json]:
    """The line as it stands, as it was first read, and its alternatives. No two look the same.

    Each is judged from the position that the line now begins with.
    """
    near = [each for each in first_lines if abs(each.t - line.t) < _SAME_MOMENT]
    alike = [each for each in near if (each.kind is LineKind.END) == (line.kind is LineKind.END)]
    first = min(alike, key=lambda each: abs(each.t - line.t), default=line)
    # After an answer about an earlier line, the first reading may be of another position.
    earlier = (first, *first.alternatives) if line.answered or first.before == line.before else ()
    options: dict[str, Json] = {}
    for each in (line, *earlier[:1], *line.alternatives, *earlier[1:]):
        if len(options) < _MOST_OPTIONS:
            option = _option(replace(each, before=line.before or each.before), setup, each is line)
            option["is_first_reading"] = each is first
            options.setdefault(repr([option[key] for key in _SHOWN]), option)
    return list(options.values())


def _option(line: Line, setup: GameSetup, is_on_record: bool) -> Json:
    ruling = ruling_on(line, setup)
    steps = sorted(ruling.steps if ruling else (), key=lambda step: (-step.source, -step.target))
    verdict = ruling if ruling and not is_on_record else line
    return {
        "t": line.t,
        "kind": line.kind,
        "player": line.player,
        "dice": line.dice and sorted(line.dice, reverse=True),
        "before": line.before and position_to_json(line.before),
        "position": line.position and position_to_json(line.position),
        "steps": notation(steps),
        "arrows": [{"side": line.player, "source": s.source, "target": s.target} for s in steps],
        "is_legal": verdict.is_legal,
        "fault": verdict.fault,
        "cube": line.cube,
        "points": line.points,
    }
