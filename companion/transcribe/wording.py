"""A transcript's lines in words, for the terminal and for remarks in the match file."""

from companion.transcribe.codec import Json
from referee.match import GameSetup
from referee.rules.faults import judge
from referee.rules.ruling import Ruling
from referee.rules.steps import notation
from referee.tracking.lines import Line, LineKind

_OTHERS_NAMED = 2


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"


def ruling_on(line: Line, setup: GameSetup) -> Ruling | None:
    """What the mover seems to have done, and whether it is legal. None unless it is a play."""
    if not (line.before and line.position and line.dice):
        return None
    return judge(setup.variant, line.before, line.player, line.dice, line.position)


def line_words(line: Line, setup: GameSetup) -> str:
    name, ruling = setup.name(line.player) or line.player.title(), ruling_on(line, setup)
    match line.kind:
        case LineKind.PLAY if line.dice:
            moves = notation(ruling.steps if ruling else ()) or "no move"
            fault = "" if line.is_legal else f" (illegal: {line.fault})"
            return f"{name} {max(line.dice)}-{min(line.dice)} {moves}{fault}"
        case LineKind.PLAY:
            return f"{name} does not move"
        case LineKind.DOUBLE | LineKind.BEAVER | LineKind.RACCOON:
            return f"{name} {line.kind}s to {line.cube}"
        case LineKind.END:
            return f"{name} wins {counted(line.points or 0, 'point')}"
        case _:
            return f"{name} {line.kind}s"


def doubt_words(line: Line, setup: GameSetup) -> str:
    """What was written down, and what else it may have been."""
    words = [line_words(each, setup) for each in (line, *line.alternatives[:_OTHERS_NAMED])]
    return ", or ".join(words) + " (not seen)" * line.unseen


def live_words(line: Json) -> str:
    """The words for a line that the live table gives, in JSON."""
    facts = [(line["player"] or "").title(), line["event"]]
    facts += ["-".join(map(str, line.get("dice") or ()))]
    facts += [line.get(key) for key in ("cube", "points", "fault", "kind")]
    return " ".join(map(str, filter(None, facts))) + " ?" * (line.get("sure") is False)
