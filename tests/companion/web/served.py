"""`play`'s own loop with its page on loopback, and a client that has the key."""

import json

import httpx

from companion.web.keys import Keys
from companion.web.server import PageServer
from hardware.events import Cause, Part, PartDown
from referee.rules.plays import legal_results
from referee.rules.position import START
from referee.rules.variants import BACKGAMMON
from simulation.players import LIGHT, moved
from simulation.watched import Watched

KEY = "the-key"
LEGAL = moved(START, LIGHT, "8/5 6/5")
ILLEGAL = moved(START, LIGHT, "13/9 6/5")


class Served(Watched):
    host = "127.0.0.1"

    def __enter__(self):
        super().__enter__()
        self.complaints = []
        self.open_page(0)
        self.http = self.client(KEY)
        return self

    def __exit__(self, *error):
        self.http.close()
        self.close_page()
        super().__exit__(*error)
        assert self.complaints == []

    def open_page(self, port):
        page = PageServer(
            self.table.handle, Keys(KEY), self.host, port, complain=self.complaints.append
        )
        self.page = page.__enter__()

    def close_page(self):
        self.page.__exit__()

    def client(self, key=None):
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        url = f"http://127.0.0.1:{self.page.port}/"
        return httpx.Client(
            base_url=url, headers=headers, trust_env=False, verify=False, timeout=30
        )

    def act(self, act, **fields):
        return self.http.post("/api/action", json={"act": act, **fields})

    def wait_a_moment(self):
        """So that the next press is not taken for a bounce."""
        self.t += 2

    def slip(self):
        self.show(ILLEGAL)
        self.press()

    def show_legal_play(self):
        now = self.standing
        self.show(legal_results(BACKGAMMON, now.position, now.player, now.dice)[0])

    def lose_camera(self):
        self.table.loop.inbox.post(PartDown(Part.CAMERA, Cause.BROKEN, "unplugged"))
        self.settle()

    def play(self):
        self.show(LEGAL)
        self.press()

    @property
    def state(self):
        return self.http.get("/api/state").json()

    @property
    def standing(self):
        return self.snapshot.game.standing


class ServedToPhones(Served):
    host = "0.0.0.0"

    def from_afar(self, scheme, key=None):
        """A client that the server takes for another machine, by its address."""
        port = self.page.https_port if scheme == "https" else self.page.port
        return httpx.Client(
            base_url=f"{scheme}://127.0.0.1:{port}",
            headers={"Authorization": f"Bearer {key}"} if key else {},
            transport=httpx.HTTPTransport(local_address="127.0.0.2", verify=False),
            trust_env=False,
        )


def states_in(response):
    """Those of an event stream, as they come."""
    lines = response.iter_lines()
    return (json.loads(line[6:]) for line in lines if line.startswith('data: {"version"'))
