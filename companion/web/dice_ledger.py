"""Each player's stored rolls, kept apart by where they came from."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise, takewhile
from pathlib import Path

from companion.storage import stored_games
from companion.web.fairness import doubles_in, faces_in, fairness_of
from companion.web.responses import Json
from referee.match import Game, Phase
from referee.match.events import OpeningThrown, Rolled, Source
from referee.rules.position import Dice, Side

_SOURCES = Source.ROLLED, Source.ENTERED, Source.SEEN, Source.INFERRED
_GIVE_WAY_SECONDS = 0.002

_Account = tuple[str, Side | None, Source]  # a player who gave no name is known by colour
_Tally = Counter[tuple[_Account, Dice]]


class DiceLedger:
    """Only the latest game can change, so each earlier one is read once. For one thread."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._settled: _Tally = Counter()
        self._last_settled = 0

    def players(self) -> list[Json]:
        games = stored_games(self._path, newest_first=True)
        tallies = {}
        for stored in takewhile(lambda stored: stored.id > self._last_settled, games):
            tallies[stored.id] = _tally(stored.game)
            time.sleep(_GIVE_WAY_SECONDS)
        latest = tallies.pop(max(tallies)) if tallies else Counter()
        for game_id in sorted(tallies):
            self._settled.update(tallies[game_id])
            self._last_settled = game_id
        accounts: dict[_Account, Counter[Dice]] = defaultdict(Counter)
        for (account, roll), count in (self._settled + latest).items():
            accounts[account][roll] = count
        in_order = sorted(accounts, key=lambda account: _SOURCES.index(account[2]))
        return [_account_json(account, accounts[account]) for account in in_order]


def _tally(game: Game) -> _Tally:
    tally: _Tally = Counter()
    for roll in _counted_rolls(game):
        name = game.setup.name(roll.side)
        account = name, None if name else roll.side, roll.source
        tally[account, (max(roll.dice), min(roll.dice))] += 1
    return tally


def _counted_rolls(game: Game) -> Iterator[Rolled]:
    """The box's rolls count once, even if undone. Any other that was undone was a mistake.

    An opening roll is left out, since it cannot be a double.
    """
    for entry in game.entries:
        if isinstance(entry.event, Rolled) and entry.event.source is Source.ROLLED:
            yield entry.event
    for before, entry in pairwise(game.line):
        is_opening = before.standing.phase is Phase.TO_OPEN or (
            isinstance(before.event, OpeningThrown) and game.setup.plays_opening_dice
        )
        roll = entry.event
        if isinstance(roll, Rolled) and not (roll.source.is_electronic or is_opening):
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
