"""The real gpiozero on a double of lgpio, under each kernel's numbering of the chips."""

import os
import sys
from contextlib import closing
from pathlib import Path

import gpiozero
import pytest
from gpiozero.pins import local

from hardware import gpio_chip
from hardware.events import Cause, PartDown, PartUp, Pressed
from hardware.pins import Pins
from hardware.wiring import Wiring
from tests.hardware.lgpio_double import Lgpio

PI_4, PI_5 = 0xC03114, 0xD04170
OTHER = "gpio-brcmstb@107d508500"


@pytest.fixture
def pi(tmp_path, monkeypatch):
    lgpio = Lgpio()

    def boot(labels, revision=PI_5):
        lgpio.labels = labels
        for chip in labels:
            (tmp_path / f"gpiochip{chip}").touch()
        monkeypatch.setattr(local, "get_pi_revision", lambda: revision)
        return lgpio

    monkeypatch.setattr(gpio_chip, "DEVICES", tmp_path)
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "lgpio")  # as the service has it
    yield boot
    if factory := gpiozero.Device.pin_factory:
        factory.close()
    gpiozero.Device.pin_factory = None
    sys.modules.pop("gpiozero.pins.lgpio", None)


@pytest.mark.parametrize(
    ("revision", "labels", "header"),
    [
        (PI_4, {0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
        (PI_5, {0: OTHER, 1: OTHER, 2: OTHER, 3: OTHER, 4: "pinctrl-rp1"}, 4),
        (PI_5, {0: "pinctrl-rp1", 10: OTHER, 11: OTHER, 12: OTHER, 13: OTHER}, 0),
        (PI_5, {11: OTHER, 12: OTHER, 13: OTHER, 14: OTHER, 15: "pinctrl-rp1"}, 15),
    ],
)
def test_the_header_is_found_by_its_label(pi, posted, revision, labels, header):
    lgpio = pi(labels, revision)
    with closing(Pins(Wiring(), posted)) as pins:
        pins.light({"green": True})
        pins.buzz(880)
        lgpio.press(header, 5)
        assert lgpio.levels[header, 17] == 1
    assert posted.events == [Pressed(0)]
    assert lgpio.handles == [header << 16]


def test_a_forbidden_chip_is_called_forbidden_and_is_picked_up_later(pi, posted):
    lgpio = pi({0: "pinctrl-rp1", 10: OTHER})
    lgpio.forbidden = {0}
    with closing(Pins(Wiring(), posted, retry=0.01)):
        assert "may not open" in posted.expect(PartDown, cause=Cause.DENIED).detail
        lgpio.forbidden = set()
        posted.expect(PartUp)


def test_no_other_chip_is_driven_in_the_headers_place(pi, posted):
    lgpio = pi({0: OTHER})
    with closing(Pins(Wiring(), posted)):
        assert OTHER in posted.expect(PartDown, cause=Cause.BROKEN).detail
    assert not lgpio.levels


def test_lgpios_busy_pin_is_named(pi, posted):
    pi({0: "pinctrl-rp1"}).busy = {8}
    with closing(Pins(Wiring(), posted)):
        assert "GPIO 8 (die_2)" in posted.expect(PartDown, cause=Cause.BUSY).detail


def test_lgpio_is_imported_in_a_folder_where_it_can_make_its_pipe(tmp_path, posted, monkeypatch):
    (tmp_path / "lgpio.py").write_text("import os\nraise ImportError(f'in {os.getcwd()}.')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "lgpio")
    monkeypatch.setattr(os, "access", lambda path, mode: False)
    with closing(Pins(Wiring(), posted)):
        detail = posted.expect(PartDown, cause=Cause.NO_DRIVER).detail
    assert "ImportError: in /" in detail
    assert f"in {Path.cwd()}." not in detail
