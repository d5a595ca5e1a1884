"""Splits one row of a match file into entries. Columns are not fixed, so entries are told apart by
how they begin."""

import re

from referee.formats.mat.snowie import position_from_snowie
from referee.formats.sheet import Destination, Kind, Written
from referee.rules.position import BAR, OFF
from referee.rules.steps import Step

_PLACE = r"(?:bar|b|off|[01]?[0-9]|2[0-5])"
_REMARK = r"(?: ?[!?]{1,2})?"  # an annotator's opinion of the play
_MOVE = re.compile(
    rf"({_PLACE}(?:/{_PLACE}\*?)+)(?: ?\(([1-4])\))?(\*?){_REMARK}(?![^ ,])", re.I | re.A
)
_DESTINATION = re.compile(
    rf"(off|[01]?[0-9]|2[0-4])(\*?)(?: ?\(([1-4])\))?(\*?){_REMARK}(?![^ ,]| :)", re.I | re.A
)
_NAMED_PLACES = {"bar": BAR, "b": BAR, "off": OFF}
_ENTRY = re.compile(
    r"""
      (?P<row>[0-9]{1,4})\)
    | (?P<roll>(?P<dice>[1-6]-?[1-6]|00)\ ?:\ *
        (?: illegal\ +play\ *\((?P<board>.*?;\ *)\)
          | (?P<unplayed>\?+)
          | can(?:\ ?no|.)t\ +move | no\ +(?:move|play) )? )
    | (?P<double>(?:re)?doubles?(?:\ *(?:=>|to)\ *(?P<cube>[0-9]{1,6}))?)
    | (?P<beaver>(?:beavers?|raccoons?)(?:\ *=>\ *[0-9]{1,6})?)
    | (?P<take>takes?|accepts?)
    | (?P<drop>drops?|pass(?:es)?|rejects?)
    | (?P<win>wins?\ +(?P<points>[0-9]{1,6})(?:\ +points?)?(?:\ +and\ +the\ +match)?)
    | (?P<loss>(?:losses|loses|resigns?|concedes?)(?:\ +[0-9]{1,6}(?:\ +points?)?)?)
    """,
    re.I | re.X | re.A,
)
_RESULT = re.compile("wins +[0-9]", re.I | re.A)
_GAP = re.compile("[ ,]*")


def split_row(line: str) -> list[Written]:
    """The line's entries. From what cannot be read up to any result is one `UNREADABLE` entry.

    Their sides are not yet known, so a board is given as if the left player had moved.
    """
    entries: list[Written] = []
    at = _skip_gap(line, 0)
    while at < len(line):
        found = _ENTRY.match(line, at)
        if found is None:
            # The result of a game is worth saving from a garbled row.
            is_row = bool(entries) and entries[0].kind is Kind.ROW
            result = _RESULT.search(line, at + 1) if is_row else None
            end = result.start() if result else len(line)
            entries.append(Written(Kind.UNREADABLE, text=line[at:end].rstrip(), column=at))
            at = end
            continue
        kind = next(kind for kind in Kind if kind in _ENTRY.groupindex and found[kind])
        end = found.end()
        steps: list[Step] = []
        destinations: list[Destination] = []
        while kind is Kind.ROLL:
            if move := _MOVE.match(line, _skip_gap(line, end)):
                steps += _steps(*move.groups())
            elif move := _DESTINATION.match(line, _skip_gap(line, end)):
                destinations += _destinations(*move.groups())
            else:
                break
            end = move.end()
        dice = found["dice"]
        entries.append(
            Written(
                kind,
                text=line[at:end].rstrip(),
                number=int(found["row"] or found["points"] or found["cube"] or 0),
                dice=(int(dice[0]), int(dice[-1])) if dice and dice != "00" else None,
                steps=tuple(steps),
                destinations=tuple(destinations),
                position=position_from_snowie(found["board"]) if found["board"] else None,
                is_marked=bool(found["board"]),
                is_unplayed=bool(found["unplayed"]),
                column=at,
            )
        )
        at = _skip_gap(line, end)
    return entries


def _skip_gap(line: str, at: int) -> int:
    gap = _GAP.match(line, at)
    return gap.end() if gap else at


def _destinations(place: str, star: str, times: str | None, last_star: str) -> list[Destination]:
    target, hits = int(place) if place.isdigit() else OFF, bool(star or last_star)
    return [Destination(target, hits and repeat == 0) for repeat in range(int(times or 1))]


def _steps(path: str, times: str | None, star: str) -> list[Step]:
    """The steps of a move such as `13/7*/1` or `6/4*(2)`. Only the first of a repeat can hit."""
    stops = (path + star).lower().split("/")
    names = [stop.rstrip("*") for stop in stops]
    points = [int(name) if name.isdigit() else _NAMED_PLACES[name] for name in names]
    return [
        Step(source, target, hit=stop.endswith("*") and repeat == 0)
        for repeat in range(int(times or 1))
        for source, target, stop in zip(points, points[1:], stops[1:], strict=False)
    ]
