"""The tables' links, from arguments and from files as people save them. No error quotes a key."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import unquote_plus

from companion.system.errors import BadInput
from companion.system.streams import standard_input
from companion.web.keys import Keys
from referee.formats.text import decode_text

MOST_TABLES = 256
LONGEST_NAME = 40
_LARGEST_FILE = 200_000  # bytes
_LONGEST_TEXT = 1000  # that a name is taken from
_LINK = re.compile(
    r"""<? (?: (?P<scheme>https?):// | (?<![\w.-]) )
    (?P<host>\[[0-9a-f:]+\] | [a-z0-9][a-z0-9.-]*+) (?::(?P<port>[0-9]{1,5}))? (?:/[\w.]*+)?
    \#(?P<kind>key|camera|watch)=(?P<key>[^\s,;|"'<>()\[\]“”’«»]+) [>)]?""",  # noqa: RUF001
    re.IGNORECASE | re.VERBOSE,
)
_BROKEN_LINK = re.compile(r"://|#\w+=|%23\w+(=|%3D)|\b\d{1,3}(\.\d{1,3}){3}\b|\.local:\d", re.I)
_COMMENT = re.compile(r"""["']?#(?!\d+\b(?![.]\d))""")  # "#3" is a table's name
_DECORATION = re.compile(r"""^[-*•] +\[?|^\[|\]\(|["“”«»]|[:=–-]\s*\0""")  # noqa: RUF001
_SEPARATOR = re.compile(r'([,;|\t])[ "]*\0|\0[ "]*([,;|\t])')  # beside where a link was


@dataclass(frozen=True, slots=True)
class TableLink:
    name: str
    scheme: str
    host: str  # an IPv6 address has its brackets
    port: int
    key: str = field(repr=False)
    is_watch_only: bool

    @property
    def address(self) -> str:
        return f"{self.host}:{self.port}"

    def comes_from(self, key: str) -> bool:
        """Whether its own key is this one, or is made from it."""
        return self.key in _made_from(key)


def read_links(arguments: Sequence[str]) -> list[TableLink]:
    """Each argument is a link, perhaps with a name, or a file of such lines. Raises `BadInput`."""
    found: dict[str, TableLink] = {}
    for number, argument in enumerate(arguments, 1):
        is_link = "://" in argument or re.search(r"#\w+=", argument)
        for link in _in_line(argument, f"link {number}") if is_link else _in_file(argument):
            known = found.get(link.address, link)
            stronger = link if known.is_watch_only or known.comes_from(link.key) else known
            found[link.address] = replace(stronger, name=known.name or link.name)
            if len(found) > MOST_TABLES:
                raise BadInput(f"a hall has at most {MOST_TABLES} tables")
    return _named(list(found.values()))


def _in_file(name: str) -> list[TableLink]:
    lines = [(n, line.strip()) for n, line in enumerate(_text_of(name).splitlines(), 1)]
    rows = [
        (line, _in_line(line, f"{name}, line {n}"))
        for n, line in lines
        if re.search(r"\w", line) and not _COMMENT.match(line)
    ]
    links = [link for _, found in rows for link in found]
    if not links:
        raise BadInput(f"{name} holds no link, such as http://192.168.1.9:8080/#watch=...")
    headings = [
        rows[n - 1][0] for n, (_, found) in enumerate(rows) if n and found and not rows[n - 1][1]
    ]
    if len(headings) == len(links) > 1 and not any(link.name for link in links):
        return [replace(each, name=_name_in(headings[n], links)) for n, each in enumerate(links)]
    return links


def _text_of(name: str) -> str:
    try:
        with standard_input() if name == "-" else Path(name).open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise BadInput(f"{name} is not a table's link, nor a file: {error.strerror}") from None
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF")):
        raise BadInput(f"{name} is a document or a workbook; save it as plain text or CSV")
    if len(data) > _LARGEST_FILE:
        raise BadInput(f"{name} is too large to be a list of links")
    return decode_text(data)


def _in_line(line: str, where: str) -> list[TableLink]:
    """The line's other words name its table, if it has only one."""
    line = re.sub("[\u200b-\u200f\ufeff]", "", line)  # as chat programs and joined files leave them
    links, rest = list(_links_in(line, where)), _LINK.sub("\0", line)
    if _BROKEN_LINK.search(rest) and (not links or re.search("://|#\\w+=", rest)):
        raise BadInput(f"{where} is not a whole link, which ends in #watch=... or #key=...")
    name = _name_in(rest, links) if len({link.address for link in links}) == 1 else ""
    return [replace(link, name=name) for link in links]


def _links_in(line: str, where: str) -> Iterator[TableLink]:
    for found in _LINK.finditer(line):
        scheme = (found["scheme"] or "http").lower()
        port = int(found["port"] or {"http": 80, "https": 443}[scheme])
        key = unquote_plus(found["key"].removesuffix("."))
        if not (0 < port < 2**16 and re.fullmatch("[!-~]([ -~]*[!-~])?", key)):
            raise BadInput(f"{where} has a port or a key that no box can have")
        is_watch_only = found["kind"].lower() == "watch"
        yield TableLink("", scheme, found["host"].lower(), port, key, is_watch_only)


def _name_in(text: str, links: Sequence[TableLink]) -> str:
    """In a row of cells, the first. The room sees it, so any key that was noted is left out."""
    secret = {key for link in links for key in _made_from(link.key)}

    def holds_key(word: str) -> bool:
        pieces = word, *re.findall(r"[\w-]+", word)
        return any(_made_from(piece) & secret for piece in pieces)

    def cleaned(cell: str) -> str:
        cell = "".join(c if c.isprintable() else " " for c in _DECORATION.sub(" ", cell))
        return " ".join(word for word in cell.split() if not holds_key(word)).strip(" :.")

    cells = [text := text[:_LONGEST_TEXT]]
    if found := _SEPARATOR.search(text):
        (cells,) = csv.reader([" ".join(text.splitlines())], delimiter=found[1] or found[2])
    return next(filter(None, map(cleaned, cells)), "")[:LONGEST_NAME]


def _made_from(key: str) -> set[str]:
    keys = Keys(key)
    return {keys.table, keys.for_players, keys.watcher}


def _named(links: list[TableLink]) -> list[TableLink]:
    """A table with no name gets its place in the list, and no two names are the same."""
    named, uses = [], Counter[str]()
    for number, link in enumerate(links, 1):
        name = link.name or str(number)
        uses[name] += 1
        named.append(replace(link, name=f"{name} ({uses[name]})" if uses[name] > 1 else name))
    return named
