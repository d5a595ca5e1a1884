"""Makes the best of a game with rows that are lost or cannot be read."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from companion.storage.codec import (
    UNREADABLE,
    Json,
    entry_from_json,
    setup_from_json,
    standing_from_json,
)
from referee.formats.json_values import position_from_json
from referee.match import Entry, Game, GameSetup, Standing, Terms
from referee.match.events import Corrected, GameBegun, Undone
from referee.rules.possible import is_possible
from referee.rules.variants import BACKGAMMON, VARIANTS

_FEWEST_WITHOUT_SETUP = 3  # fewer entries are likelier to be another game's, with a spoilt id


@dataclass(frozen=True, slots=True)
class MendedGame:
    game: Game
    intact: int  # how many of the first entries are as they were stored
    is_whole: bool


def parsed(text: object) -> Json | None:
    """A row's JSON. U+FFFD stands for a byte that was not UTF-8."""
    try:
        value = json.loads(text) if isinstance(text, str) and "\ufffd" not in text else None
    except UNREADABLE:
        return None
    return value if isinstance(value, dict) else None


def mended_game(setup_text: object, entry_texts: Mapping[int, object]) -> MendedGame | None:
    """None if nothing is left of it. `entry_texts` are by their numbers.

    Each entry says how the game stood after it, so a gap is bridged with a correction.
    """
    numbers = sorted(number for number in entry_texts if isinstance(number, int))
    rows = {number: row for number in numbers if (row := parsed(entry_texts[number]))}
    try:
        setup, has_setup = setup_from_json(parsed(setup_text) or {}), True
    except UNREADABLE:
        if len(rows) < _FEWEST_WITHOUT_SETUP:
            return None
        setup, has_setup = _guessed_setup(list(rows.values())), False
    game, expected, intact = Game.of(setup, ()), 0, 0
    for number, row in rows.items():
        is_intact = number == intact
        try:
            entry = entry_from_json(row, game) if number == expected else None
            # What an undo goes back to is counted from the start, and so is off after a gap.
            if entry is None or (isinstance(entry.event, Undone) and not is_intact):
                entry = _bridge(game, float(row.get("t", 0)), standing_from_json(row["standing"]))
        except UNREADABLE:
            continue
        game, expected, intact = game.with_entry(entry), number + 1, intact + is_intact
    if not game.entries:
        return None
    return MendedGame(game, intact, has_setup and intact == len(entry_texts))


def _bridge(game: Game, t: float, standing: Standing) -> Entry:
    if not game.entries:
        return Entry(GameBegun(t, game.setup, standing), standing)
    player, phase, position = standing.player, standing.phase, standing.position
    return Entry(Corrected(t, player, phase, position, standing.dice, standing.bonus), standing)


def _guessed_setup(rows: list[Json]) -> GameSetup:
    """A single game, as far as its entries tell. The names and the match are lost."""
    try:
        start = position_from_json(rows[0]["standing"]["position"])
    except UNREADABLE:
        start = BACKGAMMON.start
    fitting = [each for each in VARIANTS.values() if is_possible(each, start)] or [BACKGAMMON]
    variant = next((each for each in fitting if each.start == start), fitting[0])
    terms = Terms(money=any(row.get("kind") == "doubled" for row in rows))
    return GameSetup(variant=variant, terms=terms)
