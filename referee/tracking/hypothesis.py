"""One way in which the match may really stand."""

from dataclasses import dataclass, replace
from typing import Self

from referee.match import Match, Standing
from referee.match.events import Event


@dataclass(frozen=True, slots=True)
class Hypothesis:
    match: Match
    events: tuple[Event, ...] = ()  # those in `match` that the record does not have yet
    cost: float = 0.0  # in nats

    @property
    def standing(self) -> Standing:
        return self.match.game.standing

    def then(self, *events: Event, cost: float = 0.0) -> Self:
        """Raises `NotAllowed` if the match does not allow these events."""
        match = self.match.apply(*events)
        return replace(self, match=match, events=(*self.events, *events), cost=self.cost + cost)
