"""The spoken menu: it reads its items out in turn, and a press picks the last one."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.game.cues import Cue
from companion.game.inputs import Action
from companion.game.menu_items import MenuItems
from companion.game.outputs import Outbox

_ITEM_SECONDS = 3.0
_ANSWER_SECONDS = 1.5  # left for a press after a slow voice has finished an item
_LONGEST_ITEM_SECONDS = 12.0  # so that a voice that hangs does not hold the menu up
_BLINK_SECONDS = 0.5


@dataclass(slots=True)
class _Reading:
    source: MenuItems
    items: Sequence[Action]
    button: int | None
    since: float
    index: int = 0
    spoken: float = 0.0  # when the voice was last still busy with an item


class Menu:
    def __init__(self, outbox: Outbox) -> None:
        self.is_audible = True
        """Without a speaker the menu is slower, and amber blinks each item's number."""
        self.is_speaking = False
        """An item waits for the voice."""
        self._outbox = outbox
        self._reading: _Reading | None = None

    @property
    def item(self) -> Action | None:
        """What a press would pick, while the menu is open."""
        return self._reading.items[self._reading.index] if self._reading else None

    @property
    def blinks(self) -> int | None:
        return self._reading.index + 1 if self._reading and not self.is_audible else None

    def open(
        self, t: float, source: MenuItems, items: Sequence[Action], button: int | None
    ) -> None:
        self._reading = _Reading(source, items, button, t)
        self._outbox.say(Cue.MENU_ITEM, item=self.item)

    def close(self, *, aloud: bool = False) -> None:
        if self._reading and aloud:
            self._outbox.say(Cue.MENU_CLOSED)
        self._reading = None

    def listens_to(self, button: int | None) -> bool:
        """Of two buttons, only the one that opened it can pick."""
        return self._reading is not None and self._reading.button in (None, button)

    def pick(self, t: float) -> Action | None:
        """The item just spoken, or None if it leads to a further choice."""
        reading, item = self._reading, self.item
        if reading and item and (choices := reading.source.choices(item)):
            self.open(t, reading.source, choices, reading.button)
            return None
        self.close()
        return item

    def advance(self, t: float) -> None:
        """Moves on when an item has been spoken, or blinked, and there has been time to pick it."""
        if (reading := self._reading) is None:
            return
        if self.is_speaking:
            reading.spoken = t
        if self.is_audible:
            heard = reading.spoken - reading.since + _ANSWER_SECONDS
            seconds = min(max(_ITEM_SECONDS, heard), _LONGEST_ITEM_SECONDS)
        else:
            seconds = _ITEM_SECONDS + _BLINK_SECONDS * reading.index
        if t - reading.since < seconds:
            return
        if reading.index + 1 == len(reading.items):
            self.close(aloud=True)
            return
        reading.index, reading.since = reading.index + 1, t
        self._outbox.say(Cue.MENU_ITEM, item=self.item)
