"""Finds a position ID in pasted text: a diagram, labelled lines, a link or a sentence."""

import re
from collections.abc import Iterable
from itertools import product
from typing import TypeVar

from referee.errors import InvalidPositionId

LONGEST_TEXT = 100_000
_XG_BOARD_LENGTH = 26
_MOST_CHECKERS = 30
_Found = TypeVar("_Found")

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_LINK_ESCAPE = re.compile("%([2-7][0-9A-Fa-f])")
_EN_DASH, _EM_DASH = "\u2013", "\u2014"
_XGID = re.compile(
    rf"(?<![a-zA-Z])([-a-pA-P{_EN_DASH}{_EM_DASH}]{{9,26}})"
    r"(:\d\d?:(?:0|-?1):-?1:(?:00|[1-6]{2}|[DBR]):\d{1,5}:\d{1,5}:[0-3]:\d{1,5})(?!\d)"
)
_OGID = re.compile(
    r"(?<![0-9a-z])[0-9a-q]{1,30}:[0-9a-q]{1,30}:[WBND?]\d\d?[NOTP]"
    r"(?::(?:[1-6]{2})?(?::[WB]?(?::[A-Z]{0,2}(?::\d{0,5}(?::\d{0,5}"
    r"(?::(?:\d{1,5}[CLG]?\d{0,5})?(?::\d{0,5}(?::\d{1,2})?)?)?)?)?)?)?)?(?![\w:])",
    re.A,
)
_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_DIGIT = "[A-Za-z0-9+/]"
_POSITION_LABEL = r"(?i:(?:gnu ?bg|gnu backgammon|position)[ _-]?id) ?[:=]? ?"
_MATCH_LABEL = r"(?i:match[ _-]?id) ?[:=]? ?"
_POSITION_ID = rf"(?<![A-Za-z0-9+])({_DIGIT}{{14}})(?!{_DIGIT})"
# The last five bits of a match ID are unused, which tells it from a word of twelve letters.
_MATCH_ID = rf"(?<!{_DIGIT})({_DIGIT}{{11}}[A-H])(?!{_DIGIT})"


def tidied(text: str) -> str:
    """The text on one line, without invisible characters or a link's escapes."""
    if len(text) > LONGEST_TEXT:
        raise InvalidPositionId(f"a text with an ID may have at most {LONGEST_TEXT} characters")
    text = _LINK_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), _INVISIBLE.sub("", text))
    return " ".join(text.split())


def find_xgid(text: str) -> list[str] | None:
    """The first nine fields of the XGID in a tidied text."""
    found = _only((_with_hyphens(board), rest) for board, rest in _XGID.findall(text))
    return "".join(found).split(":") if found else None


def find_ogid(text: str) -> list[str] | None:
    """The fields of the OpenGammon ID in a tidied text. All but the first three are optional."""
    found = _only(_OGID.findall(text))
    return found.split(":") if found else None


def find_gnubg_id(text: str) -> tuple[str, str | None] | None:
    """The position ID in a tidied text, and the match ID if there is one."""
    certain = re.findall(rf"{_POSITION_LABEL}({_DIGIT}{{14}})(?!{_DIGIT})", text)
    certain += re.findall(rf"^{_POSITION_ID}(?::{_DIGIT}+)?$", text)
    likely = filter(_could_be_position, re.findall(rf"(?={_POSITION_ID})", text))
    position_id = _only(certain or likely)
    if position_id is None:
        return None
    words = re.findall(_MATCH_ID, text)
    match_id = _only(word for word in words if not word.isupper() or "AA" in word)
    is_announced = re.search(rf"{re.escape(position_id)}:{_DIGIT}|{_MATCH_LABEL}{_DIGIT}", text)
    if is_announced and match_id is None:
        raise InvalidPositionId("the match ID is mistyped: it has 12 characters, as cAkAAAAAAAAE")
    return position_id, match_id


def _could_be_position(word: str) -> bool:
    """A position ID has one bit set for each checker on the board; a word has more."""
    checkers = sum(_ALPHABET.index(letter).bit_count() for letter in word)
    return word[-1] in "AQgw" and checkers <= _MOST_CHECKERS


def _with_hyphens(board: str) -> str:
    """Undoes the dashes that phones and word processors make of two or three hyphens."""
    for en_dash, em_dash in product(("--", "-"), ("---", "--")):
        restored = board.replace(_EN_DASH, en_dash).replace(_EM_DASH, em_dash)
        if len(restored) == _XG_BOARD_LENGTH:
            return restored
    return board


def _only(found: Iterable[_Found]) -> _Found | None:
    different = list(dict.fromkeys(found))
    if len(different) > 1:
        raise InvalidPositionId(f"the text holds {len(different)} different IDs; give only one")
    return different[0] if different else None
