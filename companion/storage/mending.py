"""Decodes a stored game, and makes the best of one with rows that are lost or cannot be read."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.storage.codec import UNREADABLE, Json, entry_from_json, parsed, setup_from_json
from referee.formats.json_values import position_from_json
from referee.match import Entry, Game, GameSetup, NotAllowed, Standing, Terms
from referee.match.effects import standing_after
from referee.match.events import Corrected, GameBegun, Redone, Undone
from referee.rules.possible import is_possible
from referee.rules.variants import BACKGAMMON, VARIANTS

AFTER_GAP = "after_gap"
"""A key in the first entry that the table adds to a game with a gap, which may yet be filled."""

_FEWEST_WITHOUT_SETUP = 3  # fewer entries are likelier to be another game's, with a spoilt id


@dataclass(frozen=True, slots=True)
class DecodedGame:
    game: Game
    numbers: tuple[int, ...]  # of the entries that could be read
    has_setup: bool


def decode_game(setup_text: object, texts: Mapping[int, object]) -> DecodedGame | None:
    """The game whose entries, by number, are `texts`. None if nothing of it can be read.

    Each entry says how the game stood after it, so a gap is bridged with a correction.
    """
    rows = {number: row for number in sorted(texts) if (row := parsed(texts[number]))}
    try:
        setup, has_setup = setup_from_json(parsed(setup_text)), True
    except UNREADABLE:
        if len(rows) < _FEWEST_WITHOUT_SETUP:
            return None
        setup, has_setup = _guessed_setup(list(rows.values())), False
    game, numbers, has_gap = Game.of(setup, ()), [-1], False
    for number, row in rows.items():
        try:
            entry = entry_from_json(row, game)
        except UNREADABLE:
            continue
        is_misplaced = isinstance(entry.event, GameBegun) == bool(game.entries)
        follows_gap = is_misplaced or number != numbers[-1] + 1 or AFTER_GAP in row
        has_gap |= follows_gap
        # What an undo goes back to is counted from the start, and so is off after a gap.
        if follows_gap or (has_gap and isinstance(entry.event, Undone | Redone)):
            entry = bridge(game, entry.event.t, entry.standing)
        game = game.with_entry(entry)
        numbers.append(number)
    return DecodedGame(game, tuple(numbers[1:]), has_setup) if game.entries else None


def contradictions(game: Game) -> int:
    """How many entries do not follow from those before, which tells of a changed byte."""
    count, so_far = 0, Game.of(game.opening_setup, game.entries[:1])
    for entry in game.entries[1:]:
        try:
            count += standing_after(so_far, entry.event) != entry.standing
        except (NotAllowed, *UNREADABLE):
            count += 1
        so_far = so_far.with_entry(entry)
    return count


def bridge(game: Game, t: float, standing: Standing) -> Entry:
    """An entry that takes the game to `standing`, whatever led there."""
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
