"""The match at this table, and what the players have chosen for the next game."""

from collections.abc import Sequence
from dataclasses import replace

from companion.game.outputs import Amended, Outbox, Recorded
from referee.match import Game, GameSetup, Match, Standing, StartingPoint, Terms
from referee.match.assistance import Coaching
from referee.match.events import Event, GameBegun, ResultChanged
from referee.match.open_games import open_games
from referee.match.seating import Seat
from referee.rules.position import Position, Side
from referee.rules.variants import Variant


class Scorebook:
    """Every change to the match goes through `begin` or `record`, and so reaches storage."""

    def __init__(
        self, outbox: Outbox, usual_terms: Terms, game: Game | None, earlier: Sequence[Game] = ()
    ) -> None:
        self.match = Match((game,) if game else ())
        """Holds only the present game."""
        self._earlier = tuple(earlier)  # the games before it in its series, with no gap
        self.now = game.entries[-1].event.t if game else 0.0
        """The time that events get. It does not count while the box is off."""
        self.start: StartingPoint | None = None
        self._outbox, self._usual_terms = outbox, usual_terms
        self._chosen_terms: Terms | None = None

    @property
    def game(self) -> Game | None:
        """The present game, or the last one."""
        return self.match.game if self.match.games else None

    @property
    def standing(self) -> Standing | None:
        """The game's standing: a new object whenever the game moves on, but not at a warning."""
        return self.game.standing if self.game else None

    @property
    def live(self) -> Game | None:
        """The game, unless it is over."""
        return None if self.game is None or self.game.is_over else self.game

    @property
    def open_game(self) -> Game | None:
        """The game, unless the players have stopped or have chosen terms for another."""
        game = self.game
        return None if game is None or game.standing.stopped or self._chosen_terms else game

    @property
    def series(self) -> Game | None:
        """The game whose score the next one will carry on."""
        game, terms = self.game, self._chosen_terms
        if game is None or game.ends_series or (self.start and self.start.score):
            return None
        return game if terms is None or game.setup.has_stakes_of(terms) else None

    @property
    def given_up(self) -> list[Game]:
        """The games whose result can still be changed, oldest first."""
        game = self.open_game
        if game is None:
            return []
        has_ended = game.is_decided and game.standing.result is not None
        games = [*(() if has_ended else self._earlier), game]
        # A ruling on the score settles the games before it.
        ruled = (n for n, each in enumerate(games) if any(r.changes_stakes for r in each.rulings))
        return [each for each in games[max(ruled, default=0) :] if each.was_given_up]

    @property
    def names(self) -> tuple[str, str]:
        """Light's and dark's names. Terms that are chosen for the next game bring their own."""
        setup = self.game.setup if self.game else None
        if self._chosen_terms:
            variant, seat = self.next_variants[0], setup.light_seat if setup else Seat.NEAR
            setup = self.next_setup(variant, StartingPoint(variant.start), seat)
        return (setup.name(Side.LIGHT), setup.name(Side.DARK)) if setup else ("", "")

    @property
    def next_terms(self) -> Terms:
        game = self.open_game
        if game and game.is_decided:  # an agreement and a ruled length were for one match
            length = (*self._earlier, game)[0].opening_setup.terms.length
            return replace(game.setup.terms, both_agree=False, length=length)
        return game.setup.terms if game else self._chosen_terms or self._usual_terms

    @property
    def next_variants(self) -> tuple[Variant, ...]:
        """The games that a press may start."""
        series, start = self.series, self.start
        games = open_games(self.next_terms, series.setup.variant if series else None)
        return games[:1] if start and start.position != games[0].start else games

    @property
    def next_starts(self) -> tuple[Position, ...]:
        """The set-ups over which a press starts a game."""
        return tuple(self.start_of(variant).position for variant in self.next_variants)

    def start_of(self, variant: Variant) -> StartingPoint:
        """Where the next game begins, if it is this one of `next_variants`."""
        start = self.start or StartingPoint(variant.start)
        return start if variant == self.next_variants[0] else replace(start, position=variant.start)

    def choose(self, terms: Terms, start: StartingPoint | None = None) -> None:
        """A match stays practice or not, and only recorded or not, as it was begun."""
        self._chosen_terms, self.start = terms, start
        if (series := self.series) and series.is_mid_match:
            agreed = series.setup.terms
            if agreed.record_only:
                terms = replace(terms, coaching=Coaching.OFF)
            self._chosen_terms = replace(
                terms, practice=agreed.practice, record_only=agreed.record_only
            )

    def next_setup(self, variant: Variant, start: StartingPoint, light_seat: Seat) -> GameSetup:
        series, terms = self.series, self.next_terms
        if series and series.setup.variant.name == variant.name:
            following = series.setup.following(series.standing.result, light_seat)
            if terms.needs_agreement and terms.coaching is not Coaching.OFF:
                agreed = series.setup.terms  # at the start of the match
                terms = replace(terms, coaching=agreed.coaching, both_agree=agreed.both_agree)
            return replace(following, variant=variant, terms=terms)
        first_plays = Side.LIGHT
        if game := self.open_game:
            # The same two people go on, so their names stay with their seats.
            first_plays = game.setup.following(None, light_seat).first_plays
        return GameSetup(
            variant=variant,
            terms=terms,
            score=start.score or (0, 0),
            first_plays=first_plays,
            light_seat=light_seat,
            is_crawford=start.is_crawford
            or (variant.has_cube and not terms.cubeless and terms.length == 1),
        )

    def begin(self, setup: GameSetup, standing: Standing) -> Game:
        """Begins a game. An endless series keeps only one earlier game, to bound memory."""
        earlier = (*(self._earlier if setup.terms.length else ()), *self.match.games)
        self.match = Match().apply(GameBegun(self.now, setup, standing))
        self._earlier = earlier if earlier and earlier[-1].setup.number + 1 == setup.number else ()
        self._chosen_terms = self.start = None
        self._outbox.add(Recorded(self.match.game.entries[0]))
        return self.match.game

    def change_result(self, game: Game, change: ResultChanged) -> Game:
        """Changes one of `given_up`, and the score of each later game. Answers the changed game."""
        before = (*self._earlier, self.match.game)
        index = before.index(game)
        after = Match(before).change_result(index, change).games
        self._earlier, self.match = after[:-1], Match(after[-1:])
        for games_back, old, new in zip(range(len(after) - 1, -1, -1), before, after, strict=True):
            if added := new.entries[len(old.entries) :]:
                self._outbox.add(
                    *[Amended(games_back, added)] if games_back else map(Recorded, added)
                )
        return after[index]

    def record(self, *events: Event) -> Game:
        """Adds all of the events, or raises `NotAllowed` and adds none."""
        known = len(self.match.game.entries)
        self.match = self.match.apply(*events)
        self._outbox.add(*map(Recorded, self.match.game.entries[known:]))
        return self.match.game
