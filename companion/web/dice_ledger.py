"""Each player's stored rolls, kept apart by where they came from."""

import contextlib
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from companion.storage import StoredGame, game_index, stored_game
from companion.system.errors import BadInput
from companion.web.fairness import doubles_in, faces_in, fairness_of
from companion.web.responses import Json
from referee.match import Phase
from referee.match.events import OpeningThrown, Rolled, Source
from referee.match.order import is_closed_out
from referee.rules.position import Dice, Side

_VIDEO, _IMPORTED = "video", "imported"
_SOURCES = Source.ROLLED, Source.ENTERED, Source.SEEN, _VIDEO, _IMPORTED, Source.INFERRED
_GIVE_WAY_SECONDS = 0.002
_READING_SECONDS = 1.0  # for one answer; the next goes on from there

_Account = tuple[str, Side | None, str]  # a name, or else a colour, and the source
_Tally = Counter[tuple[_Account, Dice]]


class DiceLedger:
    """Reads a game again only when it or its names have changed. For one thread at a time."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._tallies: dict[object, _Tally] = {}

    def counts(self) -> Json:
        """The `players`' rolls. Until it `is_complete`, some games have yet to be read."""
        rows = game_index(self._path)
        known = self._tallies = {row: self._tallies[row] for row in rows if row in self._tallies}
        deadline = time.monotonic() + _READING_SECONDS
        for row in rows:
            if row not in known and time.monotonic() < deadline:
                known[row] = Counter()
                with contextlib.suppress(BadInput):  # one damaged game hides no other
                    known[row] = _tally(stored_game(row.id, self._path))
                time.sleep(_GIVE_WAY_SECONDS)
        accounts: dict[_Account, Counter[Dice]] = defaultdict(Counter)
        for row in rows:
            for (account, roll), count in known.get(row, {}).items():
                accounts[account][roll] += count
        in_order = sorted(accounts, key=lambda account: _SOURCES.index(account[2]))
        players = [_account_json(account, accounts[account]) for account in in_order]
        return {"players": players, "is_complete": len(known) == len(rows)}


def _tally(stored: StoredGame) -> _Tally:
    setup, tally = stored.game.setup, _Tally()
    for roll in _counted_rolls(stored):
        source: str = roll.source
        if source is not Source.INFERRED and (setup.video or stored.is_imported):
            source = _VIDEO if setup.video else _IMPORTED
        name = setup.name(roll.side)
        tally[(name, None if name else roll.side, source), (max(roll.dice), min(roll.dice))] += 1
    return tally


def _counted_rolls(stored: StoredGame) -> Iterator[Rolled]:
    """The box's rolls count once, even if undone. Any other that was undone was a mistake.

    An opening roll is left out, since it cannot be a double. So is a match file's roll against a
    closed board, which is often made up.
    """
    game, variant = stored.game, stored.game.setup.variant
    for entry in game.entries:
        if isinstance(entry.event, Rolled) and entry.event.source is Source.ROLLED:
            yield entry.event
    first = next((entry for entry in game.line if isinstance(entry.event, Rolled)), None)
    for before, entry in pairwise(game.line):
        if not isinstance(roll := entry.event, Rolled) or roll.source.is_electronic:
            continue
        is_left_out = before.standing.phase is Phase.TO_OPEN or (
            isinstance(before.event, OpeningThrown) and game.setup.plays_opening_dice
        )
        if stored.is_imported:
            is_at_start = entry is first and before.standing.position == variant.start
            is_left_out |= is_closed_out(before.standing)
            is_left_out |= is_at_start and not variant.starter_rolls_again
        if not is_left_out:
            yield roll


def _account_json(account: _Account, rolls: Counter[Dice]) -> Json:
    name, side, source = account
    fairness = fairness_of(rolls)
    return {
        "name": name,
        "side": side,
        "source": source,
        "rolls": rolls.total(),
        "faces": faces_in(rolls),
        "expected_of_each": rolls.total() / 3,
        "doubles": doubles_in(rolls),
        "expected_doubles": rolls.total() / 6,
        # An inferred roll is only the likeliest one, so fair dice could look unfair.
        "chance": None if source is Source.INFERRED else fairness.chance,
        "oddest": fairness.oddest,
        "commonest": {"dice": fairness.commonest, "count": rolls[fairness.commonest]},
    }
