"""A console with thrown dice, and players whose every deed a test spells out."""

from dataclasses import replace
from itertools import count
from typing import Any, TypeVar

from companion.game import Act, Action, Asked, Console, Cue, Light, Press, Refused, Say, Seen
from companion.game.inputs import Input, Tick
from referee.match import DiceKind, Game, Reason, StartingPoint, Terms
from referee.match import events as ev
from referee.rules.position import Dice, Position, Side
from referee.rules.steps import Step, apply_steps
from referee.rules.variants import BACKGAMMON
from referee.tracking.evidence import Evidence
from referee.tracking.observation import CUBE_FACES, Observation, Place, SeenCube, SeenDie
from simulation.thrown.plays import one_checker_towards

_Event = TypeVar("_Event", bound=ev.Event)


class Hands:
    """Each deed is followed by a view at rest, which goes to `look`."""

    def __init__(self, position: Position) -> None:
        self.t, self.position = 0.0, position
        self._dice: tuple[SeenDie, ...] = ()
        self._cube: SeenCube | None = None
        self._ids = count(1)

    def look(self, observation: Observation) -> None:
        raise NotImplementedError

    def show(self, position: Position) -> None:
        self.t, self.position = self.t + 1.5, position
        evidence = Evidence.exactly(position)
        self.look(Observation(next(self._ids), self.t, evidence, self._dice, self._cube))

    def throw(
        self, side: Side, *faces: int, keep: bool = False, lead: float = 12, **reading: Any
    ) -> None:
        """With `keep` the old dice still lie there. `lead` is how plainly the faces are read."""
        dice = []
        for face in faces:
            number = next(self._ids)
            place = (0.5 if side is Side.LIGHT else -0.5, number % 23 / 25 - 0.45)
            costs = tuple(lead * (other != face) for other in range(1, 7))
            dice.append(SeenDie(place, costs, **reading))
        self.put_dice(*(self._dice if keep else ()), *dice)

    def put_dice(self, *dice: SeenDie) -> None:
        self._dice = dice
        self.show(self.position)

    def lift(self, count: int | None = None) -> None:
        """All the dice, or so many of the oldest."""
        self._dice = self._dice[count:] if count else ()
        self.show(self.position)

    def move(self, side: Side, steps: str) -> None:
        """As in "13/7 8/7", where 0 is off, 25 the bar and 26 waiting."""
        pairs = (step.split("/") for step in steps.split())
        self.show(apply_steps(self.position, side, [Step(int(a), int(b)) for a, b in pairs]))

    def turn(self, side: Side, dice: Dice, steps: str) -> None:
        self.throw(side, *dice)
        self.move(side, steps)
        self.lift()

    def put_cube(self, face: int, place: Place, lead: float = 8) -> None:
        self._cube = SeenCube(place, tuple(lead * (other != face) for other in CUBE_FACES))
        self.show(self.position)

    def set_up_one_by_one(self) -> None:
        while self.position != BACKGAMMON.start:
            self.show(one_checker_towards(self.position, BACKGAMMON.start))


class Club(Hands):
    def __init__(
        self,
        terms: Terms | None = None,
        position: Position | None = None,
        player: Side | None = None,
        *,
        thrown: bool = True,
        **start: Any,
    ) -> None:
        """`start` are further fields of the `StartingPoint`."""
        terms = terms or Terms()
        super().__init__(position or (terms.variant or BACKGAMMON).start)
        self._terms = replace(terms, dice=DiceKind.THROWN) if thrown else terms
        given = StartingPoint(position, player, **start) if position else None
        self.console = Console(lambda: None, terms=self._terms, start=given)
        self.cues: list[Cue] = []
        self.is_watched = True
        self.put_cube(64, (-1.15, 0.0))

    @property
    def game(self) -> Game:
        assert self.console.game
        return self.console.game

    @property
    def light(self) -> Light:
        return self.console.lights.verdict

    @property
    def plays(self) -> list[tuple[Side, Dice | None]]:
        return [(play.side, play.dice) for play in self.events(ev.Played)]

    def events(self, kind: type[_Event]) -> list[_Event]:
        """Those of the present game that were not undone."""
        return [entry.event for entry in self.game.line if isinstance(entry.event, kind)]

    def look(self, observation: Observation) -> None:
        if self.is_watched:
            self._tell(Seen(observation.t, observation))

    def wait(self, seconds: float) -> None:
        self.t += seconds
        self._tell(Tick(self.t))

    def press(self) -> None:
        self.t += 1.5
        self._tell(Press(self.t))

    def ask(self, act: Act, **fields: Any) -> Reason | None:
        return self._tell(Asked(self.t, Action(act, **fields)))

    def restart(self) -> None:
        self.console = Console(lambda: None, terms=self._terms, game=self.console.game)
        self.is_watched = True
        self.show(self.position)

    def _tell(self, event: Input) -> Reason | None:
        outputs = self.console.handle(event)
        self.cues += [output.cue for output in outputs if isinstance(output, Say)]
        return next((output.reason for output in outputs if isinstance(output, Refused)), None)


class Filmed(Hands):
    """Players whose views are kept."""

    def __init__(self, position: Position = BACKGAMMON.start) -> None:
        super().__init__(position)
        self.views: list[Observation] = []

    def look(self, observation: Observation) -> None:
        self.views.append(observation)
