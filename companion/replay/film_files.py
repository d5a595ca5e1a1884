"""Reads a film's `events.jsonl`, however it was saved."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from companion.runtime.film_events import EventParser, FilmEvent
from companion.system.errors import BadInput
from companion.system.streams import json_lines
from referee.formats.text import decode_text

MAX_LINE = 65_536
MAX_BYTES = 10_000_000
_BETWEEN_EVENTS = re.compile(r"(?:[\s,\[\]\ufeff\x00\x1a]|(?:#|//|```)[^\n]*)*")
_TYPOGRAPHY = str.maketrans("\u201c\u201d\u201e\u00a0", '""" ')


def read_events(path: Path) -> list[FilmEvent]:
    """The whole file is checked before any of it is used. A title above the events is skipped."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
    if len(data) > MAX_BYTES:
        raise BadInput(f"{path} is past the limit of {MAX_BYTES // 1_000_000} MB")
    text = re.sub(r"\r\n?", "\n", decode_text(data))
    text = text if '"event"' in text.lower() else text.translate(_TYPOGRAPHY)
    parser, events, line, counted = EventParser(), [], 1, 0
    first = re.search(r"^[ \t\[\ufeff]*\{", text, re.MULTILINE)
    if first is None or '"event"' in text[: first.start()].lower():
        first = re.match("", text)
    index = first.start() if first else 0
    while (index := _skip(text, index)) < len(text):
        line, counted = line + text.count("\n", counted, index), index
        event, index = parser.parse(text, index, f"{path}, line {line}")
        events.append(event)
    if not events:
        raise BadInput(f"{path} holds no events")
    return events


def stream_events(stream: io.BufferedReader) -> Iterator[FilmEvent]:
    """One for each line, and nothing is read until the next is asked for."""
    text, parser = json_lines(stream), EventParser()
    for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 1), ""), 1):
        where = f"standard input, line {number}"
        if len(line) > MAX_LINE:
            raise BadInput(f"{where} is past the limit of {MAX_LINE} characters")
        if (index := _skip(line, 0)) < len(line):
            event, end = parser.parse(line, index, where)
            if _skip(line, end) < len(line):
                raise BadInput(f"{where}: there is more than one event on the line")
            yield event


def _skip(text: str, index: int) -> int:
    gap = _BETWEEN_EVENTS.match(text, index)
    return gap.end() if gap else index
