import itertools
from contextlib import closing

import pytest

from hardware.lights import TEST_SECONDS, Display, Lamp, Lights
from hardware.pins import Pins
from hardware.wiring import Wiring
from tests.hardware.helpers import eventually

WIRING = Wiring()


class Panel:
    """The lights on mock pins, under a clock that the test turns."""

    def __init__(self, factory, pins):
        self.now, self.factory = 100.0, factory
        self.lights = Lights(pins, clock=lambda: self.now)

    def lit(self):
        high = {name for name, pin in WIRING.pins().items() if self.factory.pin(pin).state}
        return high - {"button"}

    def pips(self):
        leds = [[1, 2, 2, 2][g] * (f"die_{d}.{g}" in self.lit()) for d in (1, 2) for g in range(4)]
        return sum(leds[:4]), sum(leds[4:])

    def film(self, seconds, look):
        seen = []
        for _ in range(round(seconds / 0.05)):
            self.now += 0.05001
            self.lights.refresh()
            seen.append(look())
        return seen

    def flashes(self, name, seconds):
        return sum(
            on for on, _ in itertools.groupby(self.film(seconds, lambda: name in self.lit()))
        )


@pytest.fixture
def panel(factory, posted):
    with closing(Pins(WIRING, posted)) as pins:
        panel = Panel(factory, pins)
        yield panel
        panel.lights.close()


@pytest.mark.parametrize(("lamp", "flashes"), [(Lamp.GREEN, 1), (Lamp.AMBER, 3), (Lamp.RED, 10)])
def test_each_verdict_lights_at_once_and_has_its_own_blink(panel, lamp, flashes):
    panel.lights.show(Display(lamp, turn=1))
    assert panel.lit() == {lamp, "turn_dark"}
    assert panel.flashes(lamp, 3.9) == flashes


@pytest.mark.parametrize("number", [1, 4, 9])
def test_amber_blinks_a_number_once(panel, number):
    panel.lights.show(Display(Lamp.RED, number=number))
    # The menu gives the item a second more than this.
    assert panel.flashes("amber", 1.5 + 0.5 * number) == number
    assert panel.film(3, panel.lit) == [set()] * 60


def test_every_face_has_its_number_of_pips(panel):
    for dice in itertools.product(range(7), repeat=2):
        panel.lights.show(Display(dice=dice))
        assert panel.pips() == dice


def test_dice_tumble_briefly_then_stay_lit_while_the_verdict_shows_at_once(panel):
    panel.lights.show(Display(Lamp.GREEN, dice=(6, 1)), tumble=True)
    assert "green" in panel.lit()
    panel.lights.show(Display(Lamp.OFF, dice=(6, 1)))
    assert len(set(panel.film(0.5, panel.pips))) > 3
    assert set(panel.film(5, panel.pips)) == {(6, 1)}


def test_the_buzzer_stops_by_itself(panel):
    panel.lights.beep()
    assert (panel.lit(), panel.factory.pin(12).frequency) == ({"buzzer"}, 880)
    panel.now += 1
    eventually(lambda: not panel.lit())


def test_the_self_test_lights_every_pin_and_gives_the_game_back(panel):
    panel.lights.show(Display(Lamp.GREEN, dice=(2, 0)))
    panel.lights.self_test()
    seen = panel.film(TEST_SECONDS + 0.1, panel.lit)
    assert set().union(*seen) == WIRING.pins().keys() - {"button"}
    assert seen[-1] == {"green", "die_1.1"}
