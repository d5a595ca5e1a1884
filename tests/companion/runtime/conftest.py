import pytest

from tests.hardware.conftest import sound_card  # noqa: F401


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, sound_card):  # noqa: F811
    monkeypatch.setenv("BGREF_HOME", str(tmp_path / "home"))
    for name in "BGREF_APPLIANCE", "NOTIFY_SOCKET", "GPIOZERO_PIN_FACTORY":
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"
