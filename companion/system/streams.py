"""Standard input, which a caller may have closed."""

import io
import json
import sys
from typing import Any, cast

from companion.system.errors import BadInput


def standard_input() -> io.BufferedReader:
    if sys.stdin is None:
        raise BadInput("standard input is closed")
    return cast(io.BufferedReader, sys.stdin.buffer)


def json_lines(stream: "io.BufferedReader[Any]") -> io.TextIOWrapper:
    """A stream of JSON as text, read as it arrives. Windows PowerShell pipes UTF-16."""
    return io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)[:4]), errors="replace")
