"""The options that choose a game and its house rules."""

import argparse

from companion.system.errors import BadInput
from referee.rules.variants import HOUSE_RULES, VARIANTS, Variant

_MEANINGS = {
    "bear_off_as_backgammon": "Acey-Deucey: bearing off needs no exact number",
    "never_lose_bonus": "Acey-Deucey: the double and extra roll after 1-2 are never lost",
    "enter_all_first": "Acey-Deucey: all fifteen must enter before any moves on",
    "one_point_win": "Acey-Deucey: one point for a win",
    "no_hit_and_run": "Tavla: a checker that hits at home may not run on to safety",
}


def add_variant_options(options: argparse._ActionsContainer, default: str) -> None:
    """`--variant`, whose help ends with `default`, and a switch for each house rule."""
    meaning = f"{', '.join(VARIANTS)}; {default}"
    options.add_argument(
        "--variant", choices=[*VARIANTS], type=str.lower, metavar="GAME", help=meaning
    )
    for rule in HOUSE_RULES:
        words = rule.replace("_", "-")
        undone = words.removeprefix("no-") if words.startswith("no-") else f"no-{words}"
        for flag, is_on, text in (words, True, _MEANINGS[rule]), (undone, False, "the opposite"):
            options.add_argument(
                f"--{flag}", dest=rule, action="store_const", const=is_on, help=text
            )


def chosen_variant(args: argparse.Namespace) -> Variant | None:
    """The game that the options name, if any. Raises `BadInput` for another game's house rule."""
    variant = VARIANTS.get(args.variant)
    rules = {rule: True for rule in HOUSE_RULES if vars(args)[rule]}
    for rule in rules.keys() - (variant.house_rules if variant else ()):
        games = " or ".join(each.name for each in VARIANTS.values() if rule in each.house_rules)
        raise BadInput(f"--{rule.replace('_', '-')} needs --variant {games}")
    return variant and variant.with_house_rules(rules)
