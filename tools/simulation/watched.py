"""A rig whose speech, terminal and LEDs a test can check."""

import io
import itertools

from hardware.wiring import DIE_GROUPS
from referee.rules.position import START
from simulation.rig import Rig
from tests.hardware.helpers import eventually

PIPS = (1, 2, 2, 2)  # on each of a die's pins


class Watched(Rig):
    """`rolls` come up in turn, and then 6-5 for ever."""

    def __init__(self, *rolls, mishaps=0, **options):
        dice = itertools.chain(rolls, itertools.repeat((6, 5)))
        self.screen, self.spoken, self._mishaps = io.StringIO(), [], mishaps
        options.setdefault("roll", lambda: next(dice))
        super().__init__(screen=self.screen, **options)
        speaker = self.table.box.speaker
        say = speaker.say
        speaker.say = lambda text, **how: self.spoken.append(text) or say(text, **how)

    def __exit__(self, kind, *rest):
        super().__exit__(kind, *rest)
        if kind is None:
            assert bool(self.table.loop.faults.mishaps) == bool(self._mishaps), (
                self.screen.getvalue()
            )

    def begin(self):
        """Up to the first roll."""
        self.show(START)
        self.press()
        self.press(1.1)

    def expect_lamp(self, colour):
        """Amber and red blink, so the pin is waited for. The other two must be dark."""
        eventually(lambda: self.pin(colour).state)
        assert not any(self.pin(other).state for other in {"green", "amber", "red"} - {colour})

    def expect_dice(self, dice):
        def face(die):
            return sum(PIPS[n] for n in range(len(DIE_GROUPS)) if self.pin(f"{die}.{n}").state)

        eventually(lambda: (face("die_1"), face("die_2")) == dice)

    def expect_speech(self, words):
        eventually(lambda: any(words in sentence for sentence in self.spoken))

    @property
    def turn(self):
        standing = self.snapshot.game.standing
        return standing.player, standing.dice
