"""A box with its real store and page but no camera or loop, so that many fit in one process."""

import random
from dataclasses import replace
from pathlib import Path

from companion.game import TableState
from companion.game.timekeeping import ClockFace
from companion.runtime.handle import TableHandle
from companion.storage import Store
from companion.web.addresses import link_with
from companion.web.keys import Keys
from companion.web.server import PageServer
from referee.match import GameSetup, Match, Standing, Terms
from referee.match import events as ev
from referee.rules.plays import legal_results
from referee.rules.position import START, Side
from referee.rules.variants import BACKGAMMON


class SimulatedBox:
    """Plays at random. With the host 0.0.0.0 it serves HTTPS too, as a box in a club does."""

    def __init__(self, games: Path, *, host: str = "127.0.0.1", seed: int = 0) -> None:
        self.handle, self.keys, self.port = TableHandle(lambda request: None), Keys(), 0
        self._games, self._host, self._chance = games, host, random.Random(seed)
        self._store, self._match, self.page = Store(games), Match(), None

    def __enter__(self):
        self.switch_on()
        return self

    def __exit__(self, *_):
        self.switch_off()
        self._store.close()

    def switch_on(self) -> None:
        page = PageServer(
            self.handle, self.keys, self._host, self.port, complain=print, games=self._games
        )
        self.page, self.port = page.__enter__(), page.port

    def switch_off(self):
        if self.page:
            self.page.__exit__()
        self.page = None

    @property
    def link(self):
        return link_with(f"http://127.0.0.1:{self.port}/", self.keys.table)

    @property
    def watch_link(self):
        return link_with(f"http://127.0.0.1:{self.port}/", self.keys.watcher, "watch")

    @property
    def game(self):
        return self._match.game

    def start(self, names: tuple[str, str], length: int = 5) -> None:
        self._match = Match()
        self._begin(GameSetup(variant=BACKGAMMON, terms=Terms(names=names, length=length)))

    def play(self) -> None:
        """One turn, and the next roll; or the next game, or the next match."""
        game, now = self.game, self.game.standing
        if game.is_decided:
            return self.start(game.setup.terms.names, game.setup.terms.length)
        if game.is_over:
            return self._begin(game.setup.following(now.result, game.setup.light_seat))
        after = self._chance.choice(legal_results(BACKGAMMON, now.position, now.player, now.dice))
        roll = [] if BACKGAMMON.winner(after) else [self._roll(now.player.opponent)]
        return self.apply(ev.Played(0, now.player, now.dice, after), *roll)

    def concede(self, loser, level=1):
        self.apply(ev.Conceded(0, loser, level))

    def apply(self, *events):
        entries = []
        for event in events:
            self._match = self._match.apply(event)
            entries.append(self.game.entries[-1])
        self._store.save(entries)
        over = TableState.NO_GAME if self.game.ends_series else TableState.GAME_OVER
        self.show(
            game=self.game,
            game_id=self._store.game_id,
            situation=over if self.game.is_over else TableState.UNFINISHED,
            revision=self.handle.snapshot.revision + 1,
        )

    def tick(self) -> None:
        """A second passes on the clock of the player who is to act."""
        face, side = self.handle.snapshot.clock, self.game.standing.actor
        reserves = face.reserves if face else dict.fromkeys(Side, 600)
        self.show(clock=ClockFace(reserves | {side: max(reserves[side] - 1, 0)}, 0, side, True))

    def show(self, **fields):
        snapshot = self.handle.snapshot
        self.handle.publish(replace(snapshot, number=snapshot.number + 1, **fields))

    def _begin(self, setup):
        opening = ev.Rolled(
            0, Side.LIGHT, tuple(self._chance.sample(range(1, 7), 2)), ev.Source.ROLLED
        )
        self.apply(ev.GameBegun(0, setup, Standing(START, Side.LIGHT)), opening)

    def _roll(self, side):
        dice = self._chance.randint(1, 6), self._chance.randint(1, 6)
        return ev.Rolled(0, side, dice, ev.Source.ROLLED)
