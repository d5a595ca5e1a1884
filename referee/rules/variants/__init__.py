"""The games. To add one, add a module here that defines `VARIANT`, and name it in each language.

Code elsewhere asks a variant about its rules, and never tests for one by name.
"""

import pkgutil
from importlib import import_module

from referee.errors import UnknownVariant
from referee.rules.variants import acey_deucey, backgammon
from referee.rules.variants.acey_deucey import AceyDeucey
from referee.rules.variants.backgammon import Variant

__all__ = [
    "ACEY_DEUCEY", "BACKGAMMON", "HOUSE_RULES", "TOLD_BY_SET_UP", "VARIANTS", "AceyDeucey",
    "Variant", "variant_named",
]  # fmt: skip

BACKGAMMON = backgammon.VARIANT
ACEY_DEUCEY = acey_deucey.VARIANT
_FOUND = [import_module(f"{__name__}.{m.name}").VARIANT for m in pkgutil.iter_modules(__path__)]

VARIANTS: dict[str, Variant] = {each.name: each for each in (BACKGAMMON, ACEY_DEUCEY, *_FOUND)}
"""Every game by its name, with no house rule on. Backgammon is first."""
TOLD_BY_SET_UP = tuple(
    next(each for each in VARIANTS.values() if each.start == start)
    for start in dict.fromkeys(each.start for each in VARIANTS.values())
)
"""For each start position, the game that it means if nobody has chosen another."""
HOUSE_RULES = tuple(dict.fromkeys(rule for each in VARIANTS.values() for rule in each.house_rules))


def variant_named(name: object, **house_rules: bool) -> Variant:
    """The game of this name, with those of the house rules that it has."""
    if not isinstance(name, str) or name not in VARIANTS:
        raise UnknownVariant(f"the variant must be one of {', '.join(VARIANTS)}, not {name!r:.40}")
    return VARIANTS[name].with_house_rules(house_rules)
