"""Turns the bytes of a user's file into text."""

LARGEST_UNPACKED = 100_000_000
"""The most bytes that a compressed file may unpack to."""
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def decode_text(data: bytes) -> str:
    """The text of a file in any encoding that editors save, without its byte order mark."""
    import chardet  # here, since most commands read no such file

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    return data.decode(found["encoding"] or "utf-8", "replace")
