import pytest

from tests.hardware.helpers import APLAY, Posted, mock_pins, stand_in
from tests.hardware.picamera2_double import Rig


@pytest.fixture
def posted():
    return Posted()


@pytest.fixture
def factory():
    with mock_pins() as pins:
        yield pins


@pytest.fixture
def rig(monkeypatch):
    return Rig().install(monkeypatch)


@pytest.fixture
def sound_card(tmp_path, monkeypatch):
    """A folder whose `aplay` keeps what it plays. A file `complaint` or `slow` in it is a fault."""
    return stand_in(tmp_path / "sound", "aplay", APLAY, monkeypatch)
