"""One way in which the match may really stand, with the turn that is under way."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from math import inf
from typing import NamedTuple, Self

from referee.match import Match, Phase, Standing
from referee.match.events import Event
from referee.rules.position import Dice, Position, Side
from referee.tracking.beam.board_fit import Charged
from referee.tracking.beam.throws import Throw
from referee.tracking.lines import Line

_PLAIN_MISFIT = 8.0
_SAME_END = 3.0  # seconds


class TurnProgress(Enum):
    UNMOVED = auto()
    MOVING = auto()
    PLACED = auto()  # the checkers rest where the player may leave them


class OpenTurn(NamedTuple):
    player: Side
    began: float
    progress: TurnProgress = TurnProgress.UNMOVED
    placed: Position | None = None
    placed_at: float = 0.0
    throws: tuple[int, ...] = ()  # several, if the dice were pushed about
    roll: Dice | None = None  # given by the record, and not by the camera
    first_roll: Dice | None = None  # it was valid, so it stands though the dice were thrown again
    early_throw: int | None = None  # the opponent's, which stands for the next turn
    is_overdue: bool = False  # the dice were seen to be gone, and the turn went on all the same
    slip: Position | None = None  # the illegal play with which it seemed to end
    is_slip_guessed: bool = False  # it has only been seen past the hand that took the dice
    misread: frozenset[int] = frozenset()  # slots that did not fit when it began
    follows_a_guess: bool = False


@dataclass(frozen=True, slots=True)
class Objection:
    """A turn ended on an illegal play."""

    t: float
    player: Side
    before: Position
    dice: Dice
    seen: Position
    is_roll_read: bool
    needs_a_roll: bool  # the match has none for this turn, and it is no Acey-Deucey double
    is_safe: bool  # no earlier misreading or guess could be the cause
    called_at: float  # the earliest time at which the player may have ended the turn


class Noted(NamedTuple):
    line: Line
    throw: Throw | None = None
    events: tuple[Event, ...] = ()  # its own, and any since the line before it


@dataclass(frozen=True, slots=True)
class Hypothesis:
    match: Match
    events: tuple[Event, ...] = ()  # those in `match` that no line accounts for yet
    cost: float = 0.0  # in nats
    turn: OpenTurn = field(default_factory=lambda: OpenTurn(Side.LIGHT, 0.0))
    noted: tuple[Noted, ...] = ()  # the lines that are not settled yet
    charged: Charged = field(default_factory=dict)
    cube_charged: float = 0.0
    misturned: int | None = None  # the wrong number that the cube was turned to
    outlook: float = 0.0  # what the turn will cost when it ends, at least
    lost_since: float | None = None  # the board shows no game, or not this one
    objection: Objection | None = None  # to this turn or the last
    owes_throw: bool = False  # it has yet to explain the throw that is new in this view
    game_number: int = 0
    earlier: tuple[Match, ...] = ()  # matches that were won before this one began
    answered: float = -inf  # the time of the last answer that it has followed

    @property
    def standing(self) -> Standing:
        return self.match.game.standing

    @property
    def total(self) -> float:
        return self.cost + self.outlook

    @property
    def is_idle(self) -> bool:
        """Whether no game is under way."""
        return not self.match.games or self.standing.phase is Phase.OVER

    @property
    def shown(self) -> Position:
        """What the board should show, unless checkers are being moved."""
        return self.turn.placed or self.standing.position

    @property
    def differs_from_the_board(self) -> bool:
        """Whether a plain misfit has lasted since before this turn."""
        lasting = (self.charged[slot].cost for slot in self.turn.misread if slot in self.charged)
        return sum(lasting) > _PLAIN_MISFIT

    @property
    def key(self) -> tuple[object, ...]:
        """Equal for hypotheses that expect the same from now on."""
        game = self.match.games[-1] if self.match.games else None
        turn = self.turn
        return (
            game and (game.setup.score, game.standing),
            self.game_number,
            self.lost_since is None,
            self.owes_throw,
            self.answered,
            self.objection and self.objection.seen,
            self.is_idle or (turn.player, turn.progress, turn.placed, turn.is_overdue),
            self.is_idle or (turn.throws, turn.slip is None),
            self.is_idle or (turn.first_roll, turn.early_throw, self.misturned),
        )

    def blames(self, objection: Objection) -> bool:
        """Whether it finds that turn illegal too, whatever it makes of the details."""
        stood = (noted.line for noted in self.noted[-2:] if not noted.line.is_legal)
        if any(
            (line.player, line.before) == (objection.player, objection.before) for line in stood
        ):
            return True
        own = self.objection
        return bool(own and own.player is objection.player and abs(own.t - objection.t) < _SAME_END)

    def then(self, *events: Event, cost: float = 0.0) -> Self:
        """Raises `NotAllowed` if the match does not allow these events."""
        match = self.match.apply(*events)
        return replace(self, match=match, events=(*self.events, *events), cost=self.cost + cost)

    def plus(self, cost: float) -> Self:
        return replace(self, cost=self.cost + cost) if cost else self

    def in_turn(self, turn: OpenTurn, cost: float = 0.0) -> Self:
        return replace(self, turn=turn, cost=self.cost + cost)
