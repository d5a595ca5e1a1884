"""A game that begins from a position that someone gave, on the command line or on the page."""

from dataclasses import replace

from companion.errors import BadInput
from referee.formats.position_ids import situation_from_id
from referee.game import StartingPoint, Terms
from referee.rules.possible import check_possible
from referee.rules.variants import BACKGAMMON


def start_from_id(text: str, terms: Terms) -> tuple[Terms, StartingPoint]:
    """An ID brings its match or money play along, unless `terms` name one."""
    if terms.variant and not terms.variant.has_cube:
        raise BadInput("an ID holds a backgammon position; give an Acey-Deucey one as JSON")
    found = situation_from_id(text)
    if not (terms.length or terms.money) and (found.length or found.cube > 1):
        terms = replace(terms, length=found.length, money=not found.length, jacoby=found.jacoby)
    same_match = terms.length == found.length
    start = StartingPoint(
        found.position,
        found.player,
        found.dice,
        found.cube,
        found.cube_owner,
        found.score if same_match else (0, 0),
        found.is_crawford and same_match,
    )
    return checked_start(start, terms)


def checked_start(start: StartingPoint, terms: Terms) -> tuple[Terms, StartingPoint]:
    """Settles the variant. Raises `BadInput` or `RefereeError` if no game can begin there."""
    variant = terms.variant or BACKGAMMON
    check_possible(variant, start.position)
    if variant.winner(start.position) or 0 < terms.length <= max(start.score):
        raise BadInput("the game or match is already over in this position")
    return replace(terms, variant=variant), start
