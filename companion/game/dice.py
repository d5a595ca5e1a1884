"""Where the dice come from. Each source answers with the events for the match to take."""

from collections.abc import Callable
from typing import Protocol

from referee.match import DiceKind, Game, GameSetup, Phase
from referee.match.events import Event, OpeningThrown, Rolled, Source
from referee.rules.position import Dice, Side

Roll = Callable[[], Dice | None]
"""Gives two fair dice, or None where dice only ever come with the inputs, as in a film."""


class DiceSource(Protocol):
    def opening(self, t: float, setup: GameSetup) -> list[Event]:
        """The throw for who starts, if it comes without the players."""

    def roll(self, t: float, game: Game, given: Dice | None) -> list[Event]:
        """The next roll, if there is one to be had. `given` came with the input."""


class ElectronicDice:
    def __init__(self, roll: Roll) -> None:
        self._roll = roll

    def opening(self, t: float, setup: GameSetup) -> list[Event]:
        ties: list[Event] = []
        while dice := self._roll():
            if dice[0] != dice[1]:
                return [*ties, *_opening_events(t, setup, dice, Source.OPENING)]
            ties.append(OpeningThrown(t, dice))
        return []

    def roll(self, t: float, game: Game, given: Dice | None) -> list[Event]:
        standing = game.standing
        if standing.phase is Phase.TO_OPEN:
            return self.opening(t, game.setup)
        if known := standing.known_roll:
            return [Rolled(t, standing.player, known, Source.AGAIN)]
        dice = given or self._roll()
        is_opening = game.setup.plays_opening_dice and game.is_at_opening
        while is_opening and not given and dice and dice[0] == dice[1]:
            dice = self._roll()
        return [Rolled(t, standing.player, dice, Source.ROLLED)] if dice else []


class EnteredDice:
    """Dice that the players throw and type in. With no cube, the box rolls for who starts."""

    def __init__(self, box: ElectronicDice) -> None:
        self._box = box

    def opening(self, t: float, setup: GameSetup) -> list[Event]:
        return [] if players_open(setup) else self._box.opening(t, setup)

    def roll(self, t: float, game: Game, given: Dice | None) -> list[Event]:
        standing = game.standing
        if standing.phase is Phase.TO_OPEN:
            return _opening_events(t, game.setup, given, Source.ENTERED) if given else []
        if standing.known_roll:
            return self._box.roll(t, game, None)
        return [Rolled(t, standing.player, given, Source.ENTERED)] if given else []


class DiceSources:
    def __init__(self, roll: Roll) -> None:
        self.box = ElectronicDice(roll)
        self._own = EnteredDice(self.box)

    def of(self, setup: GameSetup) -> DiceSource:
        return self.box if setup.terms.dice is DiceKind.ELECTRONIC else self._own


def players_open(setup: GameSetup) -> bool:
    """Whether the players throw for who starts themselves."""
    if setup.terms.box_opens:
        return False
    has_own_dice = setup.terms.dice is not DiceKind.ELECTRONIC
    is_thrown = setup.terms.dice is DiceKind.THROWN
    return is_thrown or (has_own_dice and (setup.uses_cube or setup.plays_opening_dice))


def _opening_events(t: float, setup: GameSetup, dice: Dice, source: Source) -> list[Event]:
    starter = Side.LIGHT if dice[0] > dice[1] else Side.DARK
    is_played = setup.plays_opening_dice and dice[0] != dice[1]
    played = [Rolled(t, starter, dice, source)] if is_played else []
    return [OpeningThrown(t, dice, source), *played]
