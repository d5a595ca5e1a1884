"""The viewer for thrown dice: the same service as `Viewer`, from eyes that also read the dice."""

from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

from companion.game import Learn, Seen
from companion.perception.contract import Corners, Eyes, Frame, Sight
from companion.runtime.faults import Faults, described
from companion.runtime.outlets import Outlet
from companion.runtime.viewer import Viewer
from companion.system.errors import BadInput
from hardware.cameras.frames import Shot
from referee.match import Game
from referee.match.seating import Seating
from referee.rules.position import Position
from referee.tracking.evidence import Evidence
from referee.tracking.observation import Observation


class DiceEyes(Protocol):
    @property
    def sight(self) -> Sight | None: ...

    def watch(self, frame: Frame, t: float) -> Observation | None: ...

    def look(self) -> Observation | None: ...

    def accept(self, observation_id: int, position: Position) -> None: ...

    def forget(self) -> None: ...

    def use_corners(self, corners: Corners | None) -> None: ...


OpenDiceEyes = Callable[[Sequence[Observation]], DiceEyes]
"""Takes earlier observations of the table, to go on from."""


def open_dice_eyes(earlier: Sequence[Observation], profile: Path | None = None) -> DiceEyes:
    """They remember the board in `profile`, unless that file cannot be used."""
    from companion.perception.thrown import ThrownDiceEyes  # only this mode pays for the networks

    try:
        return ThrownDiceEyes(earlier, profile)
    except BadInput:
        return ThrownDiceEyes(earlier)


def last_known(game: Game | None) -> list[Observation]:
    """The board as an unfinished game left it, which tells new eyes the direction of play."""
    if game is None or game.is_over or not any(game.standing.position.light[1:]):
        return []
    exact = Evidence.exactly(game.standing.position)
    seating = Seating(game.setup.light_seat)
    return [Observation(0, 0.0, Evidence(exact.light, exact.dark, seating=seating))]


class ThrownViewer(Viewer):
    def __init__(self, eyes: Eyes, dice_eyes: DiceEyes, faults: Faults, outlet: Outlet) -> None:
        super().__init__(eyes, faults, outlet)
        self.dice_eyes = dice_eyes
        self._read: deque[tuple[int, Sight]] = deque(maxlen=4)
        self._told: Sight | None = None

    @property
    def sight(self) -> Sight | None:
        return self.dice_eyes.sight

    def watch(self, shot: Shot, *, between_games: bool, in_doubt: bool) -> Seen | None:
        self.shot = shot
        news = self._news(lambda: self.dice_eyes.watch(shot.frame, shot.t), shot.t)
        if news is None and (in_doubt or self._is_stale) and not self.is_stirred:
            news = self.look(shot.t)
        return news

    def look(self, t: float) -> Seen | None:
        self._is_stale = False
        return self._news(self.dice_eyes.look, t) if self.shot else None

    def learn(self, lesson: Learn) -> None:
        self.dice_eyes.accept(lesson.observation_id, lesson.position)

    def forget(self) -> None:
        self.dice_eyes.forget()
        self.read_afresh()

    def _set_corners(self, corners: Corners | None) -> None:
        self.dice_eyes.use_corners(corners)

    def sight_of(self, observation_id: int | None) -> Sight | None:
        return next((sight for number, sight in self._read if number == observation_id), None)

    def _news(self, question: Callable[[], Observation | None], t: float) -> Seen | None:
        try:
            observation = question()
        except Exception as error:
            self._faults.down("eyes", "broken", described(error))
            return None
        sight, told = self.sight, self._told
        if observation is None and sight is told:
            return None
        self._faults.up("eyes")
        self._told, self.is_stirred = sight, observation is not None and not observation.is_still
        if observation and sight:
            self._read.append((observation.id, sight))
        return Seen(t, observation, tuple(sight.advice) if sight else ())
