"""A match or a series of games, as an immutable value."""

from dataclasses import dataclass

from referee.match.effects import check_dice, standing_after
from referee.match.events import Abandoned, Event, GameBegun, Rescored, ResultChanged
from referee.match.game import Entry, Game
from referee.match.order import EventTypes, allowed_events, why_not
from referee.match.refusal import NotAllowed, Reason, require
from referee.match.standing import Standing, is_cube_value
from referee.rules.possible import is_possible
from referee.rules.variants import Variant

_ALREADY_WON = "the match would then have been over before a later game that has a result"


@dataclass(frozen=True, slots=True)
class Match:
    """A series of games. Each carries the score, so `games` need not reach back to the first."""

    games: tuple[Game, ...] = ()

    @property
    def game(self) -> Game:
        """The present game, or the last one. Raises `IndexError` before the first."""
        return self.games[-1]

    def allowed(self) -> EventTypes:
        """The types of event that may come next."""
        return allowed_events(self.game) if self.games else frozenset({GameBegun})

    def apply(self, *events: Event) -> "Match":
        """The match after these events. Raises `NotAllowed` if one of them may not happen."""
        match = self
        for event in events:
            match = match._with(event)
        return match

    def change_result(self, index: int, change: ResultChanged) -> "Match":
        """Changes the result of `games[index]`, which was given up, and the later games' scores.

        If that wins the match, a later game that is still being played is abandoned.
        """
        games = [*self.games[:index], Match((self.games[index],)).apply(change).game]
        for later in self.games[index + 1 :]:
            earlier, events = games[-1], list[Event]()
            is_ruled = any(ruling.changes_stakes for ruling in later.rulings)
            require(not is_ruled, Reason.BAD_VALUE, "a ruling has set the score since that game")
            if earlier.is_decided:
                require(not later.standing.result, Reason.BAD_VALUE, _ALREADY_WON)
                events += [] if later.is_over else [Abandoned(change.t)]
            due = earlier.setup.following(earlier.standing.result, later.setup.light_seat)
            events.append(Rescored(change.t, due.score, due.is_crawford))
            games.append(Match((later,)).apply(*events).game)
        return Match(tuple(games))

    def _with(self, event: Event) -> "Match":
        if type(event) not in self.allowed():
            raise NotAllowed(why_not(self.game, type(event)) if self.games else Reason.NOT_NOW)
        if not isinstance(event, GameBegun):
            game = self.game.with_entry(Entry(event, standing_after(self.game, event)))
            return Match((*self.games[:-1], game))
        check_start(event.setup.variant, event.standing)
        if self.games:
            score = self.game.setup.score_after(self.game.standing.result)
            require(event.setup.score == score, Reason.BAD_VALUE, f"the score is {score}")
        return Match((*self.games, Game.of(event.setup, [Entry(event, event.standing)])))


def check_start(variant: Variant, standing: Standing) -> None:
    """Raises `NotAllowed` unless a game can begin from here."""
    if standing.dice:
        check_dice(standing.dice)
    require(is_cube_value(standing.cube), Reason.BAD_VALUE, f"a cube cannot show {standing.cube}")
    is_open = is_possible(variant, standing.position) and not variant.winner(standing.position)
    require(is_open, Reason.IMPOSSIBLE)
