"""Standard input, which a caller may have closed."""

import io
import sys
from typing import cast

from companion.system.errors import BadInput


def standard_input() -> io.BufferedReader:
    if sys.stdin is None:
        raise BadInput("standard input is closed")
    return cast(io.BufferedReader, sys.stdin.buffer)
