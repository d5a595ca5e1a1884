"""Which stored games have a review that still holds, in the order of their dates."""

import contextlib
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from companion.analysis.review.archive import Archive
from companion.analysis.review.report import Json
from companion.analysis.review.stored import is_single_game, record_to_review
from companion.storage import IndexRow, game_index
from companion.storage.reading import rated_series
from companion.system.errors import BadInput

_CHECKING_SECONDS = 1.0  # for one listing; the next goes on from there
_FILE_TIME_STEP = 0.05  # seconds; two writes within it may leave a file the same time


@dataclass(frozen=True, slots=True)
class Listing:
    """The reviewed matches, and the games that are left to review."""

    matches: Sequence[Json]  # `Archive.summaries` with `began`: the undated, then the oldest first
    players: Sequence[str]  # the latest to have played first
    outdated: Sequence[int]  # a game of each match that has changed since its review
    unreviewed: Sequence[int]  # the latest first
    is_complete: bool  # if not, some of `matches` have yet to be checked


class Catalogue:
    """Compares the reviews with the games, again only when one of the files has changed."""

    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self._known: tuple[object, Listing] | None = None

    def listing(self) -> Listing:
        games, now = self.archive.games, time.time()
        files = games, games.with_name(f"{games.name}-wal"), self.archive.path
        versions = [_version(file) for file in files]
        if self._known and self._known[0] == versions:
            return self._known[1]
        listing = self._listed()
        is_at_rest = all(abs(now - written) > _FILE_TIME_STEP for written, _ in versions)
        self._known = (versions, listing) if listing.is_complete and is_at_rest else None
        return listing

    def _listed(self) -> Listing:
        running = rated_series(self.archive.games)  # whose review would be an aid
        rows = {row.id: row for row in game_index(self.archive.games) if row.series != running}
        series = defaultdict(list)
        for row in rows.values():
            series[row.series].append(row)
        matches, outdated, reviewed = list[Json](), list[int](), set[int]()
        deadline, is_complete = time.monotonic() + _CHECKING_SECONDS, True
        for summary in self.archive.summaries():
            if (first := rows.get(summary["id"])) is None:
                continue
            alone, whole = f"alone {stamp_of([first])}", stamp_of(series[first.series])
            if summary.get("stamp") not in (alone, whole):
                if time.monotonic() > deadline:
                    is_complete = False
                elif not self._confirm(summary, alone, whole):
                    outdated += [first.id] if summary["players"] else []
                    continue
            games = series[first.series] if summary.get("stamp") == whole else [first]
            reviewed.update(row.id for row in games)
            if summary["players"]:
                matches.append(summary | {"began": first.began})
        matches.sort(key=lambda match: (match["began"], match["id"]))
        people = (each for match in reversed(matches) for each in match["players"])
        players = [*dict.fromkeys(each["name"] for each in people if not each["is_box"])]
        left = [
            (row.began, row.id) for row in rows.values() if row.plays and row.id not in reviewed
        ]
        unreviewed = [game_id for _, game_id in sorted(left, reverse=True)]
        return Listing(matches, players, outdated, unreviewed, is_complete)

    def _confirm(self, summary: Json, alone: str, whole: str) -> bool:
        """Whether a review holds although its games' rows have changed, as after a rename."""
        with contextlib.suppress(BadInput):
            record = record_to_review(summary["id"], self.archive.games)
            if (review := self.archive.review(record)) is not None:
                summary["stamp"] = alone if is_single_game(record) else whole
                summary |= {"date": record.date, "players": review.get("players", [])}
                self.archive.save(record, review, summary["stamp"])
                return True
        return False


def stamp_of(rows: Sequence[IndexRow]) -> str:
    """A text that changes with any of these games, their date or their names."""
    return " ".join((*rows[-1].names, rows[0].began, *(row.stamp for row in rows)))


def _version(file: Path) -> tuple[float, int]:
    try:
        status = file.stat()
    except OSError:
        return 0, 0
    # A reader makes an empty log, which is no change.
    return (status.st_mtime, status.st_size) if status.st_size else (0, 0)
