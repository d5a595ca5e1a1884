"""A game that begins from a position that someone gave, on the command line or on the page."""

from dataclasses import replace

from companion.system.errors import BadInput
from referee.formats.position_ids import situation_from_id
from referee.match import StartingPoint, Terms
from referee.match.directing import LARGEST_SCORE
from referee.rules.possible import check_possible
from referee.rules.variants import BACKGAMMON


def start_from_id(text: str, terms: Terms) -> tuple[Terms, StartingPoint, bool]:
    """The terms and start that an ID gives. Its stakes hold unless `terms` name some.

    The last value says whether `terms` overrode a match in the ID, so that it can be said.
    """
    if terms.variant and terms.variant.has_waiting_checkers:
        raise BadInput(f"an ID cannot hold a position of {terms.variant.title}; give it as JSON")
    found = situation_from_id(text)
    if not (terms.length or terms.money):
        terms = replace(
            terms,
            length=found.length,
            money=not found.length,
            cubeless=False,
            crawford=terms.crawford or found.is_crawford,
            jacoby=terms.jacoby if found.length else found.jacoby,
            beavers=terms.beavers or found.beavers,
        )
    is_same_match = terms.length == found.length
    fits = is_same_match or not 0 < terms.length <= max(found.score)
    variant = terms.variant or BACKGAMMON
    if not variant.has_cube:
        if found.cube > 1 or found.is_doubled:
            raise BadInput(f"the ID has a cube in play, and {variant.title} has none")
        terms, found = replace(terms, money=False), replace(found, is_crawford=False)
    start = StartingPoint(
        found.position.with_checkers(variant.checkers),
        found.player,
        found.dice,
        found.cube,
        found.cube_owner,
        found.score if fits else (0, 0),
        found.is_crawford and is_same_match,
        found.is_doubled,
    )
    return *checked_start(start, terms), not fits or (not is_same_match and found.length > 0)


def checked_start(start: StartingPoint, terms: Terms) -> tuple[Terms, StartingPoint]:
    """Settles the variant. Raises `BadInput` or `RefereeError` if no game can begin there."""
    variant = terms.variant or BACKGAMMON
    check_possible(variant, start.position)
    if variant.winner(start.position) or 0 < terms.length <= max(start.score or (0, 0)):
        raise BadInput("the game or match is already over in this position")
    return replace(terms, variant=variant), start


def start_at_score(
    start: StartingPoint | None, terms: Terms, score: tuple[int, int], is_crawford: bool
) -> tuple[Terms, StartingPoint]:
    """`start`, or the usual one, at light's and dark's score. Raises `BadInput` if it cannot be."""
    variant, length = terms.variant or BACKGAMMON, terms.length
    if not 0 <= min(score) <= max(score) <= LARGEST_SCORE:
        raise BadInput(f"a score is from 0 to {LARGEST_SCORE}")
    if 0 < length <= max(score):
        raise BadInput(f"a match to {length} cannot stand at {score[0]}-{score[1]}")
    has_rule = variant.has_cube and terms.crawford and not terms.cubeless
    if is_crawford and not (has_rule and max(score) == length - 1):
        raise BadInput("there is no Crawford game at this score")
    start = replace(start or StartingPoint(variant.start), score=score, is_crawford=is_crawford)
    if is_crawford and (start.cube > 1 or start.is_doubled):
        raise BadInput("the Crawford game is played with no cube")
    return terms, start
