"""Serves a page that belongs to no table, for as long as its command runs."""

import contextlib
import sys
import threading
import webbrowser

from starlette.routing import Route

from companion.system.errors import BadInput
from companion.web.addresses import cannot_listen, is_loopback, link_with, qr_text
from companion.web.app import make_app
from companion.web.keys import Keys, PairingWindow, chosen_key, link_file
from companion.web.listener import Listener
from hardware.host import host as system


def listener_for(
    routes: list[Route], keys: Keys, host: str, port: int, front_page: str = "index.html"
) -> Listener:
    app = make_app(
        routes,
        keys,
        PairingWindow(),
        url=lambda: listener.url,
        complain=_tell,
        front_page=front_page,
    )
    try:
        listener = Listener(app, host, port, _tell)
    except OSError as error:
        raise BadInput(cannot_listen(error, host, port)) from None
    return listener


def serve_page(
    routes: list[Route],
    front_page: str,
    host: str,
    port: int,
    *,
    purpose: str,
    finished: threading.Event,
) -> None:
    """Returns once `finished` is set, or at Ctrl-C. `purpose` ends the line that gives the link."""
    keys = Keys(chosen_key())
    listener = listener_for(routes, keys, host, port, front_page)
    link = link_with(listener.url, keys.table)
    with listener, link_file(link) as file, contextlib.suppress(KeyboardInterrupt):
        is_screen = sys.stderr.isatty()
        _tell(f"Open {link if is_screen else f'the link in {file}'} {purpose}")
        if is_screen and not is_loopback(listener.host):
            _tell("\n".join(qr_text(link)))
        # With no desktop, a text browser would take over the terminal.
        if is_screen and system.has_desktop():
            webbrowser.open(link)
        while not finished.wait(0.5):  # Windows lets Ctrl-C end no endless wait
            pass


def _tell(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
