"""How a game stands at one moment."""

from dataclasses import dataclass
from enum import StrEnum

from referee.match.record import Resignation, Result
from referee.rules.position import Dice, Position, Side

LARGEST_CUBE = 4096


class Phase(StrEnum):
    TO_OPEN = "to-open"  # the players have yet to throw for who starts, so `player` means nothing
    TO_ROLL = "to-roll"
    TO_PLAY = "to-play"
    OWES_DOUBLE = "owes-double"  # Acey-Deucey, after 1-2, until the double is named or played
    DOUBLED = "doubled"  # by `player`; the opponent answers
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Standing:
    position: Position
    player: Side
    phase: Phase = Phase.TO_ROLL
    dice: Dice | None = None
    bonus: bool = False  # the dice are an Acey-Deucey double that was not rolled
    cube: int = 1
    cube_owner: Side | None = None
    resignation: Resignation | None = None  # on offer
    paused: bool = False
    result: Result | None = None  # None in a game that is over: it was abandoned
    stopped: bool = False  # the series ends here
    # The box's rolls that were undone, which come up again. None stands for a player's own throw.
    shown_rolls: tuple[Dice | None, ...] = ()
    position_unknown: bool = False  # plays went unseen, so `position` is out of date
    redoubler: Side | None = None  # who has just beavered or raccooned; the other may still drop
    is_opposite: bool = False  # the bonus is the opposite of the last double, and so the last part

    @property
    def is_playing(self) -> bool:
        """Whether the player has checkers to move."""
        return self.phase in (Phase.TO_PLAY, Phase.OWES_DOUBLE)

    @property
    def is_bonus(self) -> bool:
        """Whether the play that is due is a double that nobody rolls."""
        return self.bonus or self.phase is Phase.OWES_DOUBLE

    @property
    def known_roll(self) -> Dice | None:
        """The next roll, if it was shown before an undo."""
        return self.shown_rolls[0] if self.shown_rolls else None

    @property
    def is_interrupted(self) -> bool:
        """Whether a pause or an offer to resign holds the game up."""
        return self.paused or self.resignation is not None

    @property
    def dropper(self) -> Side:
        """The player who could refuse the double, beaver or raccoon that has just been made."""
        return (self.redoubler or self.player).opponent

    @property
    def actor(self) -> Side:
        """The player whom the table is waiting for."""
        if self.resignation:
            return self.resignation.player.opponent
        return self.player.opponent if self.phase is Phase.DOUBLED else self.player


def is_cube_value(number: int) -> bool:
    return 0 < number <= LARGEST_CUBE and number.bit_count() == 1
