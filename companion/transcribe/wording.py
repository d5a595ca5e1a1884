"""A transcript's lines in words, for the terminal and for remarks in the match file."""

from collections.abc import Mapping

from companion.transcribe.codec import Json
from referee.rules.faults import judge
from referee.rules.position import Side
from referee.rules.steps import Step, notation
from referee.rules.variants import BACKGAMMON
from referee.tracking.lines import Line, LineKind

Names = Mapping[Side, str]
_OTHERS_NAMED = 2


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"


def steps_of_line(line: Line) -> tuple[Step, ...]:
    """What the mover seems to have done, legal or not."""
    if not (line.before and line.position and line.dice):
        return ()
    return judge(BACKGAMMON, line.before, line.player, line.dice, line.position).steps


def line_words(line: Line, names: Names) -> str:
    name = names[line.player] or line.player.title()
    match line.kind:
        case LineKind.PLAY if line.dice:
            moves = notation(steps_of_line(line)) or "no move"
            fault = "" if line.is_legal else f" (illegal: {line.fault})"
            return f"{name} {max(line.dice)}-{min(line.dice)} {moves}{fault}"
        case LineKind.PLAY:
            return f"{name} does not move"
        case LineKind.DOUBLE:
            return f"{name} doubles to {line.cube}"
        case LineKind.END:
            return f"{name} wins {counted(line.points or 0, 'point')}"
        case _:
            return f"{name} {line.kind}s"


def doubt_words(line: Line, names: Names) -> str:
    """What was written down, and what else it may have been."""
    words = [line_words(each, names) for each in (line, *line.alternatives[:_OTHERS_NAMED])]
    return ", or ".join(words) + " (not seen)" * line.unseen


def live_words(line: Json) -> str:
    """For a line as the live table gives it, in JSON."""
    facts = [line["player"].title(), line["event"], "-".join(map(str, line.get("dice") or ()))]
    facts += [line.get(key) for key in ("cube", "points", "fault")]
    return " ".join(map(str, filter(None, facts))) + " ?" * (line.get("sure") is False)
