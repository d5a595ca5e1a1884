import contextlib

import httpx
import pytest

from companion.hall import follower
from companion.hall.links import read_links
from companion.hall.results import Results
from companion.hall.server import HallServer
from companion.web.keys import Keys
from simulation.boxes import SimulatedBox
from tests.companion.web.conftest import home, no_key, sound_card  # noqa: F401
from tests.hardware.helpers import eventually


class Hall(HallServer):
    """On loopback, with what it has told the terminal."""

    def __init__(self, links, folder):
        self.told = []
        results = Results(folder, self.told.append)
        super().__init__(read_links(links), results, Keys(), "127.0.0.1", 0, tell=self.told.append)
        self.http = httpx.Client(base_url=self.url, trust_env=False, verify=False, timeout=30)

    def get(self, path, key=None):
        return self.http.get(path, headers={"Authorization": f"Bearer {key or self.keys.table}"})

    def items(self, kind, key=None):
        items = self.get("/api/state", key).json()["items"]
        return [item for name, item in items.items() if name.startswith(kind)]

    def expect(self, *statuses):
        eventually(lambda: tuple(card["status"] for card in self.items("table")) == statuses)


@pytest.fixture
def opened(monkeypatch):
    monkeypatch.setattr(follower, "RETRY_SECONDS", 0.1)
    with contextlib.ExitStack() as stack:
        yield stack


@pytest.fixture
def box(opened, tmp_path):
    """Makes a box at which these two have begun a match."""

    def make(*names, length=5, host="127.0.0.1"):
        made = SimulatedBox(tmp_path / f"{len(boxes)}.sqlite", host=host, seed=len(boxes))
        boxes.append(opened.enter_context(made))
        made.start(names, length)
        return made

    boxes = []
    return make


@pytest.fixture
def hall(opened, tmp_path):
    def make(*links):
        made = opened.enter_context(Hall(links, tmp_path / "results"))
        opened.enter_context(made.http)
        return made

    return make
