"""`bgref hall`: every table of a club evening on one page, and the results."""

import argparse
import contextlib
import signal
import sys
from collections.abc import Iterator, Sequence

from companion.cli.page_options import add_page_options
from companion.hall.links import TableLink, read_links
from companion.hall.results import Results, results_folder
from companion.hall.server import HallServer
from companion.system.errors import BadInput
from companion.system.home import home_folder
from companion.web.addresses import cannot_listen, is_loopback, link_with, qr_text, url_of
from companion.web.keys import Keys, chosen_key, link_file, stored_key

_PORT = 8090  # clear of a table's 8080 and 8081 on the same machine


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "links",
        metavar="LINK|FILE",
        nargs="+",
        help="a table's link, or a file with one on each line; other words name the table",
    )
    parser.add_argument(
        "--event", metavar="NAME", help="the page's title; its results carry on from day to day"
    )
    add_page_options(parser)
    parser.set_defaults(host="127.0.0.1", port=_PORT)


def run(args: argparse.Namespace) -> int:
    links = read_links(args.links)
    keys, results = _keys(links), Results(results_folder(args.event), _tell)
    try:
        hall = HallServer(
            links, results, keys, args.host, args.port, tell=_tell, title=args.event or ""
        )
    except OSError as error:
        raise BadInput(f"{cannot_listen(error, args.host, args.port)}; see --port") from None
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with _links_shown(hall), contextlib.suppress(KeyboardInterrupt):
        _tell(f"Results are kept in {results.folder} ({len(results.all)} so far). Ctrl-C stops.")
        with hall:
            while not hall.has_stopped.wait(0.5):  # Windows lets Ctrl-C end no endless wait
                pass
            raise BadInput("the hall has stopped; its results are kept")
    return 0


@contextlib.contextmanager
def _links_shown(hall: HallServer) -> Iterator[None]:
    """A terminal gets the links. A log gets the name of a private file that holds them."""
    own_url = url_of("127.0.0.1" if hall.host == "0.0.0.0" else hall.host, hall.port)
    links = {
        "the director": link_with(own_url, hall.keys.table),
        "the room": link_with(hall.url, hall.keys.watcher, "watch"),
    }
    if not is_loopback(hall.host):
        links["the director's phone"] = link_with(hall.url, hall.keys.table)
    with link_file("\n".join(links.values())) as file:
        if sys.stderr.isatty():
            _tell("\n".join(f"For {whom}: {link}" for whom, link in links.items()))
        else:
            _tell(f"The hall is at {hall.url} (the director's link and the room's are in {file})")
        if is_loopback(hall.host):
            _tell("Only this computer can open it. For phones and other screens: --host 0.0.0.0")
        elif sys.stderr.isatty():
            _tell("\n".join(qr_text(links["the director's phone"])))
        yield


def _keys(links: Sequence[TableLink]) -> Keys:
    """Never a table's own, or the room's link would open that table."""
    if key := chosen_key():
        if not any(link.comes_from(key) for link in links):
            return Keys(key)
        _tell("BGREF_KEY is a table's key, so the hall uses a key of its own")
    return Keys(stored_key(home_folder() / "hall-key.json"))


def _tell(line: str) -> None:
    with contextlib.suppress(OSError):  # a closed terminal must not end the evening
        print(line, file=sys.stderr, flush=True)
