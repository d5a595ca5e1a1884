"""Fixtures for tests that build the box: an empty home, mock pins and no real sound."""

import pytest

from tests.hardware.conftest import factory, posted, rig, sound_card  # noqa: F401


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("BGREF_HOME", str(folder))
    for name in "BGREF_APPLIANCE", "NOTIFY_SOCKET", "GPIOZERO_PIN_FACTORY":
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture(autouse=True)
def no_real_sound(sound_card):  # noqa: F811
    pass


@pytest.fixture
def no_pins(monkeypatch):
    monkeypatch.setattr("hardware.pins.on_raspberry_pi", lambda: False)
