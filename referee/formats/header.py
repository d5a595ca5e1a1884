"""A match's terms and occasion as the tags of a `.mat` header, which stand for every format's."""

import contextlib
import re
from datetime import date

from referee.errors import InvalidMatchFile
from referee.formats.sheet import Kind, MatchSheet, one_line
from referee.match import DiceKind, GameSetup, Occasion, Opening, Terms
from referee.match.record import MatchRecord, Play, UnplayedRoll
from referee.match.terms import LONGEST_MATCH, LONGEST_NAME, MOST_AUTOMATIC_DOUBLES
from referee.rules.variants import BACKGAMMON, VARIANTS, Variant

OWN_SITE = "bgref"
TAG = re.compile(r'\[(\w[\w ]{0,40}?) +["\u201c](.*)["\u201d]\]')

_ROLLED_AGAIN = "Rolled again"
_LONGEST_TAG = 200
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATES = (
    r"(?P<year>\d{4})[-./ ](?P<month>\d\d?)[-./ ](?P<day>\d\d?)(?!\d)",
    r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})",
    r"(?P<month>[a-z]{3})[a-z]*\.? (?P<day>\d\d?),? (?P<year>\d{4})",
    r"(?P<day>\d\d?)\.? (?P<month>[a-z]{3})[a-z]*\.?,? (?P<year>\d{4})",
)
# The tags that become terms or fields of the occasion. All others are kept as they are.
_UNDERSTOOD = {
    *("site", "event", "round", "player 1", "player 2", "variation", "opening", "firstgame"),
    *("crawford", "jacoby", "beaver", "autodoubles", "houserules"),
}


def tag(sheet: MatchSheet, name: str) -> str:
    """The value of the tag whose name, in small letters, is `name`; empty if there is none."""
    return next((one_line(text) for key, text in sheet.tags.items() if key.lower() == name), "")


def first_setup(sheet: MatchSheet) -> GameSetup:
    """The first game's setup, at 0-0. Raises `InvalidMatchFile` for an unknown game."""
    variant = _variant(sheet)
    length = sheet.length if 0 < sheet.length <= LONGEST_MATCH else 0
    uses_cube = variant.has_cube and tag(sheet, "cubelimit") != "1"
    is_money = uses_cube and not length
    redoubles = _most_redoubles(sheet) if is_money else 0
    beavers = tag(sheet, "beaver").lower() or ("on" if redoubles else "off")
    automatic = tag(sheet, "autodoubles")[:1]
    names = next((game.names for game in sheet.games if game.names), ("", ""))
    first, second = (MatchRecord((), names=names).name(person) for person in range(2))
    firsts = (next((e.dice for e in game.entries if e.dice), ()) for game in sheet.games)
    terms = Terms(
        variant=variant,
        length=length,
        money=is_money,
        crawford=not length or tag(sheet, "crawford").lower() != "off",
        jacoby=is_money and tag(sheet, "jacoby").lower() == "on",
        cubeless=length > 0 and not uses_cube,
        beavers=is_money and beavers == "on",
        raccoons=redoubles > 1,
        automatic_doubles=min(int(automatic), MOST_AUTOMATIC_DOUBLES)
        if automatic.isdecimal()
        else 0,
        opening=Opening.REROLL if any(len({*dice}) == 1 for dice in firsts) else Opening.AUTO,
        dice=DiceKind.ENTERED,
        names=(first[:LONGEST_NAME].strip(), second[:LONGEST_NAME].strip()),
    )
    is_crawford = length > 0 and tag(sheet, "firstgame").lower() == "crawford"
    return GameSetup(
        variant=variant, terms=terms, is_crawford=is_crawford, occasion=_occasion(sheet)
    )


def starter_rolls_again(sheet: MatchSheet) -> bool:
    """Whether a game may open with a double. The first release's exports are known by the site."""
    is_said = (
        tag(sheet, "opening").lower() == _ROLLED_AGAIN.lower() or tag(sheet, "site") == OWN_SITE
    )
    return is_said or _variant(sheet).starter_rolls_again


def header_tags(record: MatchRecord) -> dict[str, str]:
    """The tags that say all of a record but its players, its length and its games."""
    rolls = (
        next((e.dice for e in game.entries if isinstance(e, Play | UnplayedRoll)), ())
        for game in record.games
    )
    has_rule = record.crawford if record.length else record.jacoby
    begins_at_crawford = record.length > 1 and any(game.is_crawford for game in record.games[:1])
    tags = {
        "Site": record.place,
        "Event": record.event,
        "Round": record.round,
        "EventDate": re.sub("[^0-9.]", "", record.date.replace("-", ".")),
        "Variation": record.variant.gnubg_variation or record.variant.title,
        "HouseRules": ", ".join(
            rule.replace("_", " ") for rule, on in record.variant.house_rules.items() if on
        ),
        "Opening": _ROLLED_AGAIN if any(len({*dice}) == 1 for dice in rolls) else "",
        "CubeLimit": "" if record.uses_cube else "1",
        "Crawford" if record.length else "Jacoby": "On" if has_rule else "Off",
        "FirstGame": "Crawford" if begins_at_crawford else "",
        "Beaver": "On" if record.beavers else "",
        "AutoDoubles": str(record.automatic_doubles or ""),
    }
    given = {name: text for name, text in tags.items() if text}
    return given | {name: text for name, text in record.tags if name not in given}


def tag_text(name: str, value: str) -> str:
    """A tag on one line, with nothing in it that would end it early."""
    value = one_line(re.sub(r"[\[\]=]", " ", value.replace('"', "'")))
    return f'[{name} "{value[:_LONGEST_TAG]}"]'


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def _variant(sheet: MatchSheet) -> Variant:
    if sheet.variant:
        return sheet.variant
    title, house_rules = tag(sheet, "variation"), tag(sheet, "houserules")
    letters = _letters(title)
    if letters in ("", "standard", "standardbackgammon", "normal"):
        return BACKGAMMON
    for variant in VARIANTS.values():
        titles = map(_letters, (variant.name, variant.gnubg_variation))
        if letters in titles and variant.fits_match_files:
            rules = {rule: _letters(rule) in _letters(house_rules) for rule in variant.house_rules}
            return variant.with_house_rules(rules)
    raise InvalidMatchFile(f"this is a match of {title:.40}, which bgref cannot referee in a file")


def _most_redoubles(sheet: MatchSheet) -> int:
    """1 if the sheet has a beaver, and 2 if it has a raccoon."""
    turns = "".join(
        "d" if entry.kind in (Kind.DOUBLE, Kind.BEAVER) else "-"
        for game in sheet.games
        for entry in game.entries
    )
    return ("dd" in turns) + ("ddd" in turns)


def _occasion(sheet: MatchSheet) -> Occasion:
    day, place = iso_date(tag(sheet, "eventdate")), tag(sheet, "site")
    understood = _UNDERSTOOD | {
        "eventdate" if day else "",
        "cubelimit" * (tag(sheet, "cubelimit") == "1"),
    }
    others = ((name, one_line(text)) for name, text in sheet.tags.items())
    return Occasion(
        date=day,
        event=tag(sheet, "event"),
        round=tag(sheet, "round"),
        place="" if place == OWN_SITE else place,
        tags=tuple(
            (name, text) for name, text in others if text and name.lower() not in understood
        ),
    )


def iso_date(text: str) -> str:
    """The day as YYYY-MM-DD. It is empty for a text such as 01/02/2025, which has two readings."""
    for pattern in _DATES:
        if found := re.match(pattern, text.lower(), re.A):
            with contextlib.suppress(ValueError):
                month = found["month"]
                number = int(month) if month.isdigit() else _MONTHS.index(month) + 1
                return date(int(found["year"]), number, int(found["day"])).isoformat()
    return ""
