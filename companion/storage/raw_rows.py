"""Reads rows straight from an SQLite file's pages, for when SQLite itself refuses the file.

Every page of a table's rows stands on its own, so a lost header, index or inner page costs nothing.
The layout is that of https://www.sqlite.org/fileformat2.html.
"""

import contextlib
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

Value = int | str | bytes | None

_MAGIC = b"SQLite format 3\0"
_USUAL_PAGE_SIZE = 4096
_TABLE_LEAF = 0x0D
_LOG_HEADER, _FRAME_HEADER = 32, 24
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_MALFORMED = (IndexError, KeyError, ValueError, struct.error)


@dataclass(frozen=True, slots=True)
class RawRow:
    """Of any table. An INTEGER PRIMARY KEY is None among the `values`, and is the `rowid`."""

    rowid: int
    values: tuple[Value, ...]


def raw_rows(path: Path, *, with_blobs: bool) -> Iterator[RawRow]:
    """Either the rows that hold a blob, or all others. A later row replaces one with its key."""
    with contextlib.ExitStack() as files:
        pages = _Pages(files.enter_context(path.open("rb")))
        with contextlib.suppress(FileNotFoundError):
            pages.add_log(files.enter_context(path.with_name(path.name + "-wal").open("rb")))
        # A blob is taken only from a page's last version, as its overflow pages get reused.
        for page in pages.in_use(last_versions_only=with_blobs):
            if page[:1] == bytes([_TABLE_LEAF]):
                yield from _rows_in(page, pages, with_blobs)


class _Pages:
    """Every version of every page: the file's own, and then those in its write-ahead log."""

    def __init__(self, file: BinaryIO) -> None:
        header = file.read(18)
        size = int.from_bytes(header[16:]) if header.startswith(_MAGIC) else 0
        self.size = size if size >= 512 and size.bit_count() == 1 else _USUAL_PAGE_SIZE
        count = -(-file.seek(0, 2) // self.size)
        self._versions = [(n + 1, file, n * self.size) for n in range(count)]
        self._last = {version[0]: version for version in self._versions}

    def add_log(self, log: BinaryIO) -> None:
        salt = log.read(_LOG_HEADER)[16:24]
        uncommitted = []
        step = _FRAME_HEADER + self.size
        for offset in range(_LOG_HEADER, log.seek(0, 2) - step + 1, step):
            log.seek(offset)
            number, ends_commit, frame_salt = struct.unpack(">II8s", log.read(16))
            if frame_salt == salt:  # else damaged, or left from before the log was restarted
                uncommitted.append((number, log, offset + _FRAME_HEADER))
                if ends_commit:
                    self._versions += uncommitted
                    self._last |= {version[0]: version for version in uncommitted}
                    uncommitted = []

    def in_use(self, *, last_versions_only: bool) -> Iterator[bytes]:
        free = self._free()
        for number, file, offset in self._last.values() if last_versions_only else self._versions:
            if number not in free:
                yield self._read(file, offset)

    def __getitem__(self, number: int) -> bytes:
        return self._read(*self._last[number][1:])

    def _read(self, file: BinaryIO, offset: int) -> bytes:
        try:
            file.seek(offset)
            return file.read(self.size)
        except OSError:  # a bad sector
            return bytes(self.size)

    def _free(self) -> set[int]:
        """Free pages may still hold deleted rows. Empty if their list does not add up."""
        free: set[int] = set()
        with contextlib.suppress(*_MALFORMED):
            trunk, count = struct.unpack_from(">II", self[1], 32)
            while trunk and trunk not in free:
                free.add(trunk)
                page = self[trunk]
                trunk, leaves = struct.unpack_from(">II", page)
                free.update(struct.unpack_from(f">{leaves}I", page, 8))
            if len(free) == count:
                return free
        return set()


def _rows_in(page: bytes, pages: _Pages, with_blobs: bool) -> Iterator[RawRow]:
    for cell in range(min(int.from_bytes(page[3:5]), len(page) // 2)):
        with contextlib.suppress(*_MALFORMED):
            (start,) = struct.unpack_from(">H", page, 8 + 2 * cell)
            length, start = _varint(page, start)
            rowid, start = _varint(page, start)
            kinds, header_length = _column_kinds(page[start : start + length])
            if any(kind >= 12 and kind % 2 == 0 for kind in kinds) == with_blobs:
                payload = _payload(page, start, length, pages)
                yield RawRow(rowid, tuple(_values(kinds, payload[header_length:])))


def _payload(page: bytes, start: int, length: int, pages: _Pages) -> bytes:
    """A long row spills into a chain of overflow pages."""
    most, least = pages.size - 35, (pages.size - 12) * 32 // 255 - 23
    if length <= most:
        return page[start : start + length]
    local = least + (length - least) % (pages.size - 4)
    local = local if local <= most else least
    payload, visited = bytearray(page[start : start + local]), set()
    (following,) = struct.unpack_from(">I", page, start + local)
    while len(payload) < length:
        overflow = pages[following]
        if following in visited or not any(overflow):
            raise ValueError("an overflow page is lost")
        visited.add(following)
        payload += overflow[4:]
        following = int.from_bytes(overflow[:4])
    return bytes(payload[:length])


def _column_kinds(record: bytes) -> tuple[list[int], int]:
    header_length, offset = _varint(record, 0)
    kinds = []
    while offset < header_length:
        kind, offset = _varint(record, offset)
        kinds.append(kind)
    return kinds, header_length


def _values(kinds: list[int], body: bytes) -> Iterator[Value]:
    offset = 0
    for kind in kinds:
        if kind in _CONSTANTS:
            yield _CONSTANTS[kind]
            continue
        size = _INTEGER_SIZES[kind] if kind < 12 else (kind - 12) // 2
        data, offset = body[offset : offset + size], offset + size
        if kind < 12:
            yield int.from_bytes(data, signed=True)
        else:
            yield data.decode(errors="replace") if kind % 2 else data
    if offset != len(body):
        raise ValueError("the row's length is wrong")


def _varint(data: bytes, offset: int) -> tuple[int, int]:
    """The number, and the offset after it. No length or id here needs the ninth byte."""
    number = 0
    for end in range(offset, offset + 8):
        number = number << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return number, end + 1
    raise ValueError("a number is too long")
