"""The text of a match file, however an editor or a mail program saved it."""

import email
import html
import quopri
import re
import unicodedata

from referee.errors import InvalidMatchFile
from referee.formats.text import decode_text

MAX_BYTES = 2_000_000
"""A 25-point match takes about 40 kB."""

_MAIL_HEADER = re.compile(
    rb"^(?:MIME-Version|Content-Type|Content-Transfer-Encoding):", re.I | re.M
)
_QUOTED_PRINTABLE = re.compile(r"=3D(?:>|&gt;)|=20\r?$|\S=\r?\n.|=0D=?\r?$", re.M)
_QUOTE = re.compile(r"(?: ?>)+ ?")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_FIRST_ROW = re.compile(r"\d\)\s+[1-6][1-6]:")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\xad\x00\x1a"))


def lines_of(data: bytes | str) -> list[str]:
    """The file's lines, with plain spaces and no mail quoting. The last may be unfinished."""
    if len(data) > MAX_BYTES:
        raise InvalidMatchFile(f"a .mat file may be at most {MAX_BYTES // 1_000_000} MB")
    text = data if isinstance(data, str) else _from_mail(data) or decode_text(data)
    if text.startswith("{\\rtf"):
        raise InvalidMatchFile("this is rich text (RTF); save it as plain text")
    if _QUOTED_PRINTABLE.search(text) and text.isascii():
        text = decode_text(quopri.decodestring(text.encode()))
    if "=&gt;" in text or "&nbsp;" in text:
        text = html.unescape(text)
    text = unicodedata.normalize("NFC", _COLOUR_CODE.sub("", text)).translate(_INVISIBLE)
    # A line end that was converted twice is still one line end.
    return [_plain(line) for line in re.split("\r{0,2}\n|[\r\u2028\u2029]", text)]


def _plain(line: str) -> str:
    if quote := _QUOTE.match(line):
        line = line[quote.end() :]
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]", " ", line.expandtabs()).rstrip()


def _from_mail(data: bytes) -> str | None:
    """The body or attachment of a saved message that holds a match."""
    if not _MAIL_HEADER.search(data):
        return None
    try:
        parts = list(email.message_from_bytes(data).walk())
    except RecursionError:
        raise InvalidMatchFile("this mail has too many messages inside each other") from None
    for part in parts:
        payload = part.get_payload(decode=True)
        if isinstance(payload, bytes) and part.get_content_type() != "text/html":
            text = decode_text(payload)
            if _FIRST_ROW.search(text):
                return text
    return None
