"""The options of each command that serves a page."""

import argparse

_LAST_PORT = 65_535


def add_page_options(parser: argparse.ArgumentParser) -> None:
    page = parser.add_argument_group("the page")
    page.add_argument("--host", help="the address to listen on; 0.0.0.0 lets phones in")
    page.add_argument("--port", type=_port, help="0 takes any that is free")


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= _LAST_PORT):
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to {_LAST_PORT}")
    return int(text)
