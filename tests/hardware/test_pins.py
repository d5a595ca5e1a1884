import types
from contextlib import closing

import gpiozero
from gpiozero.pins.mock import MockPin

from hardware import pins as driver
from hardware.events import Cause, Held, PartDown, PartUp, Pressed
from hardware.pins import Pins
from hardware.wiring import Wiring
from tests.hardware.helpers import press


def test_a_press_acts_on_release_and_names_its_button(factory, posted):
    with closing(Pins(Wiring(second_button=6), posted)):
        factory.pin(5).drive_low()
        assert posted.events == []
        factory.pin(5).drive_high()
        press(factory.pin(6))
    assert posted.events == [Pressed(0), Pressed(1)]


def test_a_hold_is_not_also_a_press_even_if_its_release_bounces(factory, posted, monkeypatch):
    clock = types.SimpleNamespace(monotonic=lambda: 0.0)
    monkeypatch.setattr(driver, "time", clock)
    buttons, make = [], gpiozero.Button
    monkeypatch.setattr(
        gpiozero, "Button", lambda *a, **k: buttons.append(make(*a, **k)) or buttons[-1]
    )
    with closing(Pins(Wiring(), posted, hold=0.05)):
        factory.pin(5).drive_low()
        posted.expect(Held)
        buttons[0].hold_time = 60
        factory.pin(5).drive_high()
        press(factory.pin(5))
        assert posted.events == [Held(0)]
        clock.monotonic = lambda: 0.2
        press(factory.pin(5))
    assert posted.events == [Held(0), Pressed(0)]


def test_the_button_is_debounced_briefly(factory, posted):
    with closing(Pins(Wiring(), posted)):
        assert 0.02 <= factory.pin(5).bounce <= 0.05


def test_a_callback_that_raises_does_not_silence_the_button(factory, caplog):
    calls = []

    def post(event):
        calls.append(event)
        raise RuntimeError("a bug")

    with closing(Pins(Wiring(), post)):
        press(factory.pin(5))
        press(factory.pin(5))
    assert calls == [Pressed(0)] * 2
    assert "a bug" in caplog.text


def test_a_busy_pin_is_named_the_rest_work_and_it_comes_back_lit(factory, posted):
    squatter = gpiozero.LED(22)
    with closing(Pins(Wiring(), posted, retry=0.01)) as pins:
        assert "GPIO 22 (red)" in posted.expect(PartDown, cause=Cause.BUSY).detail
        pins.light({"red": True, "green": True})
        press(factory.pin(5))
        assert posted.of(Pressed)
        assert (factory.pin(17).state, factory.pin(22).state) == (1, 0)
        squatter.close()
        posted.expect(PartUp)
        assert factory.pin(22).state == 1
    assert len(posted.of(PartDown)) == 1


def test_a_pin_that_fails_in_use_is_named_and_reopened(factory, posted, monkeypatch):
    with closing(Pins(Wiring(), posted, retry=0.01)) as pins:
        with monkeypatch.context() as patch:
            patch.setattr(factory.pin(17), "_set_state", lambda value: 1 / 0)
            pins.light({"green": True})
        assert "GPIO 17 (green)" in posted.expect(PartDown).detail
        posted.expect(PartUp)
        assert factory.pin(17).state == 1


def test_a_laptop_has_one_clear_line(posted, monkeypatch):
    monkeypatch.setattr(driver, "on_raspberry_pi", lambda: False)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    with closing(Pins(Wiring(), posted)) as pins:
        pins.light({"green": True})
        pins.buzz(440)
    assert [event.detail for event in posted.events] == ["this computer has no GPIO pins"]


def test_a_buzzer_on_a_pin_without_pwm_is_no_fault(factory, posted):
    factory.pin_class = MockPin
    with closing(Pins(Wiring(), posted)) as pins:
        pins.buzz(880)
        assert factory.pin(12).state == 1
    assert posted.events == []


def test_only_the_button_need_be_fitted(factory, posted):
    bare = Wiring(5, *[None] * 9)
    with closing(Pins(bare, posted)) as pins:
        pins.light({"green": True, "die_1.0": True})
        pins.buzz(880)
        press(factory.pin(5))
    assert posted.events == [Pressed(0)]
    assert len(factory.pins) == 1
