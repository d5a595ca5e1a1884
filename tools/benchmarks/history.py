"""How fast the list of games, a search and Progress answer with 500 and with 5,000 stored games.

The page is served on loopback. Every match has a review, made up with no engine. Progress is
worked out again after each change to the games, and that one answer is held to the time alone.
"""

import argparse
import statistics
import tempfile
import time
import urllib.request
from dataclasses import replace
from datetime import date, timedelta
from itertools import groupby
from pathlib import Path
from typing import Any

from companion.analysis.review.archive import Archive
from companion.analysis.review.catalogue import stamp_of
from companion.runtime.handle import TableHandle
from companion.storage import game_index
from companion.storage.database import editing
from companion.storage.identity import write_match
from companion.storage.rows import FILE, Header
from companion.storage.summary import folded, new_rows
from companion.web.keys import Keys
from companion.web.server import PageServer
from referee.match.record import GameRecord, MatchRecord
from referee.rules.position import START
from simulation.matches import random_games

SIZES = 500, 5000
LIMIT_SECONDS, LIMIT_RATIO = 0.3, 2.0
ROUTES = {
    "list": "games",
    "search": "games?search=light+2010",
    "search, no hit": "games?search=nobody",
    "Progress": "progress",
}
_KINDS_OF_MATCH = 10
_FIGURES = {"pr": 9.5, "decisions": 40, "blunders": 0, "is_box": False}


def fill(path: Path, size: int) -> None:
    """Stores copies of a few random matches, a day apart, with a review each."""
    matches = [random_games(seed, giving_up=0.02) for seed in range(_KINDS_OF_MATCH)]
    rows = [[new_rows(game, Header(source=FILE)) for game in games] for games in matches]
    first, number = 1, 0
    with editing(path) as database:
        while first <= size:
            day = str(date(2010, 1, 1) + timedelta(number))
            facts: dict[str, Any] = {"began": day, "words": folded(f"light dark {day}")}
            games = [
                replace(g, header=g.header._replace(**facts)) for g in rows[number % len(rows)]
            ]
            write_match(database, games, range(first, first + len(games)))
            first, number = first + len(games), number + 1
    for _, series in groupby(game_index(path), lambda row: row.series):
        index = list(series)
        record = MatchRecord(tuple(GameRecord(START, id=row.id) for row in index))
        review = {"players": [_FIGURES | {"name": name} for name in index[0].names]}
        Archive(path).save(record, review, stamp_of(index))


def timed(page: PageServer, route: str) -> tuple[float, bytes]:
    headers = {"Authorization": f"Bearer {page.keys.table}"}
    request = urllib.request.Request(f"{page.url}api/{route}", headers=headers)
    began = time.process_time()
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
        content = answer.read()
    return time.process_time() - began, content


def measure(path: Path, repeats: int) -> dict[str, float]:
    with PageServer(TableHandle(print), Keys(), "127.0.0.1", 0, complain=print, games=path) as page:
        if b'"unreviewed":0,"is_complete":true' not in timed(page, "progress")[1]:
            raise RuntimeError("the made-up reviews do not hold")
        times = {
            name: statistics.median(timed(page, route)[0] for _ in range(repeats))
            for name, route in ROUTES.items()
        }
        afresh = []
        for _ in range(repeats):
            path.touch()
            afresh.append(timed(page, "progress")[0])
    return times | {"Progress, after a change": statistics.median(afresh)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=9)
    repeats, results = parser.parse_args().repeats, []
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            fill(path := Path(folder, "games.sqlite"), size)
            results.append(measure(path, repeats))
    (few, many), is_good = results, True
    print(f"{'median CPU time':<26}{SIZES[0]:>9}{SIZES[1]:>9}  ratio")
    for name in few:
        ratio = many[name] / few[name]
        is_good &= many[name] <= LIMIT_SECONDS and (ratio <= LIMIT_RATIO or name not in ROUTES)
        print(f"{name:<26}{few[name] * 1000:6.1f} ms{many[name] * 1000:6.1f} ms{ratio:7.1f}")
    return 0 if is_good else 1


if __name__ == "__main__":
    raise SystemExit(main())
