"""Which games the set-up on the board may choose between."""

from referee.match.terms import Terms
from referee.rules.variants import TOLD_BY_SET_UP, Variant


def open_games(
    terms: Terms, series: Variant | None, *, needs_cube: bool = True
) -> tuple[Variant, ...]:
    """The games that may begin on these terms, after one of `series`. The usual one is first.

    A game that was chosen holds, and so does that of a match or of money play that is under way.
    With `needs_cube`, a match or money play cannot begin with a game that has no cube.
    """
    has_stakes = terms.length > 0 or terms.money
    if settled := terms.variant or (series if has_stakes else None):
        return (settled,)
    rules = terms.house_rules.house_rules
    return tuple(
        each.with_house_rules(rules)
        for each in TOLD_BY_SET_UP
        if each.has_cube or not (has_stakes and needs_cube)
    )
