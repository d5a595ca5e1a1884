"""Opens the page for `play` and `demo`, and says in the terminal how to reach it."""

import argparse
import contextlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from companion.replay.demo_guide import DemoGuide
from companion.runtime.faults import described
from companion.runtime.inbox import Complaint
from companion.runtime.loop import TableLoop
from companion.runtime.outlets import TerminalOutlet
from companion.settings.schema import PageSettings
from companion.system.errors import BadInput
from companion.web.addresses import cannot_listen, is_loopback, link_with, qr_text
from companion.web.keys import Keys, chosen_key, key_path, link_file, stored_key

if TYPE_CHECKING:
    from companion.web.server import PageServer


def with_phones(settings: PageSettings) -> PageSettings:
    host = "0.0.0.0" if is_loopback(settings.host) else settings.host
    return replace(settings, enabled=True, host=host)


def page_settings(
    settings: PageSettings, args: argparse.Namespace, *, for_camera: bool = False
) -> PageSettings:
    """`for_camera` lets phones in, since one of them is to be the camera."""
    if for_camera:
        settings = with_phones(settings)
    if args.host:
        settings = replace(settings, enabled=True, host=args.host)
    return settings if args.port is None else replace(settings, enabled=True, port=args.port)


@contextlib.contextmanager
def open_page(
    loop: TableLoop,
    outlet: TerminalOutlet,
    settings: PageSettings,
    *,
    keeps_key: bool = True,
    for_camera: bool = False,
    games: Path | None = None,
    guide: DemoGuide | None = None,
) -> Iterator[bool]:
    """Answers whether it is being served. If it cannot be, one line says why."""
    with contextlib.ExitStack() as opened:
        page = None
        try:
            if settings.enabled:
                # Imported late: a broken web server must not keep the referee from starting.
                from companion.web.server import PageServer

                server = PageServer(
                    loop.handle,
                    _keys(outlet, keeps_key),
                    settings.host,
                    settings.port,
                    complain=lambda line: loop.inbox.post(Complaint(line)),
                    games=games,
                    guide=guide,
                )
                page = opened.enter_context(server)
        except Exception as error:
            outlet.complain(f"no page, but play goes on: {_cause(error, settings)}")
        if page:
            _show_link(page, outlet, for_camera, opened)
        yield page is not None


def _show_link(
    page: "PageServer", outlet: TerminalOutlet, for_camera: bool, opened: contextlib.ExitStack
) -> None:
    link = link_with(page.url, page.keys.table, "camera") if for_camera else page.link
    if not outlet.terminal.is_screen:
        where = "pair from the button's menu"
        with contextlib.suppress(OSError):
            where = f"the link with its key is in {opened.enter_context(link_file(link))}"
        outlet.pin(f"The page is at {page.url} ({where})")
    elif not page.reaches_phones:
        outlet.pin(f"Open {link} (for phones: --host 0.0.0.0)")
    elif for_camera:
        own = link_with(page.own_url, page.keys.table)
        outlet.pin(f"Scan with the phone. Here, open {own}", qr_text(link))
    else:
        outlet.pin(f"Scan to pair a phone, or open {link}", qr_text(link))


def _keys(outlet: TerminalOutlet, keeps_key: bool) -> Keys:
    key = chosen_key()
    if key is None and keeps_key:
        try:
            key = stored_key(key_path())
        except BadInput as error:
            outlet.complain(f"phones must pair again after each start: {error}")
    return Keys(key)


def _cause(error: Exception, settings: PageSettings) -> str:
    if not isinstance(error, OSError):
        return str(error) if isinstance(error, BadInput) else described(error)
    return f"{cannot_listen(error, settings.host, settings.port)}; see --host and --port"
