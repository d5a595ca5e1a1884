"""A tournament clock with a simple delay: a turn's first seconds are free, but are not saved up."""

from dataclasses import dataclass

from referee.match.terms import GameSetup, Terms

OVERRULED_SECONDS = 60.0  # for a player who is allowed to play on after running out


@dataclass(frozen=True, slots=True)
class Clock:
    """A clock's reading, in seconds. It does not know whose turn it is, or whether it runs."""

    reserves: tuple[float, float]  # the first person's and the second's, as in a score
    delay: float  # what is left of this turn's

    @classmethod
    def for_game(cls, setup: GameSetup, so_far: "Clock | None" = None) -> "Clock":
        """`so_far` is the clock after the last game. Only a match's later games go on with it.

        A match that is begun at a score gets the time for the points that are left, on average.
        """
        terms = setup.terms
        if so_far and terms.length and setup.number > 1:
            return so_far.for_turn(terms)
        points = terms.length - sum(setup.score) / 2 if terms.length else 1
        reserve = float(points * terms.clock_reserve)
        return cls((reserve, reserve), terms.clock_delay)

    def for_turn(self, terms: Terms) -> "Clock":
        """The clock for a new turn. One that begins after a reserve ran out overrules the loss."""
        first, second = (reserve or OVERRULED_SECONDS for reserve in self.reserves)
        return Clock((first, second), terms.clock_delay)

    def with_added(self, first: float, second: float) -> "Clock":
        """The clock with so many more seconds in each reserve, or fewer."""
        reserves = (self.reserves[0] + first, self.reserves[1] + second)
        return Clock((max(round(reserves[0], 6), 0.0), max(round(reserves[1], 6), 0.0)), self.delay)

    def after(self, seconds: float, person: int) -> "Clock":
        """The clock after this person has thought for so much longer."""
        reserves = list(self.reserves)
        reserves[person] = max(round(reserves[person] - max(seconds - self.delay, 0), 6), 0.0)
        return Clock((reserves[0], reserves[1]), max(round(self.delay - seconds, 6), 0.0))
