"""Runs the clock for whoever is to act, and warns when a reserve is low."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from operator import sub

from companion.game.cues import Cue
from companion.game.outputs import Outbox
from companion.game.scorebook import Scorebook
from referee.match import DiceKind, Game, Phase
from referee.match.clock import Clock
from referee.match.order import is_closed_out
from referee.rules.position import Side

WARNINGS = (10, 30, 60)  # seconds of reserve
CHECKPOINT_SECONDS = 5.0  # the most thinking time that a power cut gives back


@dataclass(frozen=True, slots=True)
class ClockFace:
    """The clock as it is shown, in whole seconds."""

    reserves: dict[Side, int]
    delay: int
    turn: Side | None  # whose time counts, or would if the clock were not standing still
    is_running: bool


class Timekeeper:
    """The running clock. Call `count_down` before each input is taken, and `follow` after."""

    def __init__(self, scorebook: Scorebook, outbox: Outbox) -> None:
        self._book, self._say = scorebook, outbox.say
        self.checkpoint: Clock | None = None
        """The reading to store. It changes with each turn, and every few seconds of a long one."""
        self._clock: Clock | None = None
        self._game: Game | None = None  # as it was last seen
        self._turn: tuple[Side, int] | None = None  # who is to act, and after how many plays
        self._is_running = self._has_passed = False
        self._read_at = scorebook.now

    @property
    def face(self) -> ClockFace | None:
        clock, game = self._clock, self._book.open_game
        if clock is None or game is None:
            return None
        reserves = {side: math.ceil(clock.reserves[game.setup.person(side)]) for side in Side}
        turn = self._turn[0] if self._turn else None
        return ClockFace(reserves, math.ceil(clock.delay), turn, self._is_running)

    def restore(self, clock: Clock | None) -> None:
        """Sets the clock to the reading that was stored with the scorebook's game."""
        if (game := self._book.game) and game.setup.terms.clock:
            self._clock = self.checkpoint = clock or Clock.for_game(game.setup)
            self._game, self._turn = game, _turn_in(game)

    def count_down(self) -> bool:
        """Charges the time since the last call. Answers whether the reserve has run out."""
        seconds, self._read_at = self._book.now - self._read_at, self._book.now
        clock, game = self._clock, self._book.live
        if not (self._is_running and clock and game and self._turn):
            return False
        player = self._turn[0]
        person = game.setup.person(player)
        self._clock = clock.after(seconds, person)
        before, left = clock.reserves[person], self._clock.reserves[person]
        if not self.checkpoint or self.checkpoint.reserves[person] - left >= CHECKPOINT_SECONDS:
            self.checkpoint = self._clock
        if left and (mark := next((each for each in WARNINGS if left <= each < before), None)):
            self._say(Cue.TIME_LEFT, player=player, time=mark)
        return not (left or self._has_passed)

    def follow(self, is_held: Callable[[], bool], *, has_passed: bool = False) -> None:
        """Switches the clock as the game now stands. It stands still while `is_held`.

        `has_passed` says that the turn is over, though the record does not have its play yet.
        """
        game = self._book.game
        if game is None or not game.setup.terms.clock:
            self._clock = self.checkpoint = self._game = None
            return
        if game is not self._game or has_passed != self._has_passed:
            self._switch(game, has_passed)
        self._is_running = bool(self._turn) and not (game.standing.is_interrupted or is_held())

    def seconds_short_of(self, reserves: tuple[int | None, int | None]) -> tuple[float, float]:
        """What must be added to each reserve to make it so; nothing where None is asked for."""
        game = self._book.match.game
        if not game.setup.terms.clock:
            return 0.0, 0.0
        pairs = zip(reserves, self._switch(game, self._has_passed).reserves, strict=True)
        first, second = (0.0 if wanted is None else wanted - left for wanted, left in pairs)
        return first, second

    def tell(self, game: Game) -> None:
        """Says both reserves: to the second, but only in whole minutes while there is plenty."""
        if (face := self.face) and not game.is_decided:
            for side, left in face.reserves.items():
                if left:
                    self._say(Cue.CLOCK, player=side, time=left // 60 * 60 if left > 180 else left)

    def _switch(self, game: Game, has_passed: bool) -> Clock:
        clock, turn, earlier = self._clock, _turn_in(game), self._game
        if turn and has_passed:
            turn = turn[0].opponent, turn[1] + 1
        if not (clock and earlier and earlier.entries[0] is game.entries[0]):
            clock = self._new_clock(game)
        else:
            clock = clock.with_added(*map(sub, _ruled_seconds(game), _ruled_seconds(earlier)))
            if turn and turn != self._turn:
                clock = clock.for_turn(game.setup.terms)
        self._clock = self.checkpoint = clock
        self._game, self._turn, self._has_passed = game, turn, has_passed
        return clock

    def _new_clock(self, game: Game) -> Clock:
        earlier, terms = self._game, game.setup.terms
        is_same_control = earlier and earlier.setup.terms.clock_reserve == terms.clock_reserve
        clock = Clock.for_game(game.setup, self._clock if is_same_control else None)
        if game.setup.number == 1 or not is_same_control:
            self._say(Cue.CLOCK_SET, time=math.ceil(clock.reserves[0]))
        return clock


def _ruled_seconds(game: Game) -> list[float]:
    """What the rulings that stand have added to each reserve."""
    return [sum(ruling.added_seconds[person] for ruling in game.rulings) for person in range(2)]


def _turn_in(game: Game) -> tuple[Side, int] | None:
    """Whose time counts, and after how many plays. A pause or a resignation ends no turn."""
    standing = game.standing
    if standing.phase in (Phase.OVER, Phase.TO_OPEN):
        return None
    is_thrown = game.setup.terms.dice is DiceKind.THROWN
    if is_thrown and standing.phase is Phase.TO_ROLL and is_closed_out(standing):
        return None  # they may pass with no throw, which is seen only when the opponent throws
    player = standing.player.opponent if standing.phase is Phase.DOUBLED else standing.player
    # When the box plays, a person moves its checkers, so it cannot help being slow.
    return None if player is game.setup.box_side else (player, game.plays)
