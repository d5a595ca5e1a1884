"""Games to store, and harm to do to them."""

import random
import sqlite3
from contextlib import closing
from pathlib import Path

from companion.game import Act, Recorded
from companion.storage import Store, database_path, stored_games
from referee.match import Terms
from referee.match.seating import Seat
from referee.rules.position import START
from simulation.players import DARK, Players

VERSION_1 = Path(__file__).with_name("games-v1.sql")
PAGE = 4096
PICTURE = random.Random(1).randbytes(20_000)


def save(store, table):
    store.save(output.entry for output in table.all_heard if isinstance(output, Recorded))
    table.all_heard.clear()


def eventful_match():
    """A game with most kinds of entry, and the start of the next with the colours swapped."""
    table = Players((3, 1), (6, 2), (5, 5), (2, 4), terms=Terms(length=5, names=("Åse", "O'Neil")))
    table.show(START)
    table.press()
    table.move("13/9 6/5")
    table.press()
    table.ask(Act.LET_STAND)
    table.press()
    table.play_legally()
    for act in (Act.PAUSE, Act.RESUME, Act.DOUBLE, Act.TAKE):
        table.ask(act)
    table.press()
    table.ask(Act.UNDO)
    table.ask(Act.TAKE)
    table.press()
    table.ask(Act.RESIGN, side=DARK)
    table.ask(Act.ACCEPT)
    first, table.light_seat = table.game, Seat.FAR
    table.show(START)
    table.press()
    return table, first


def store_games():
    """A match of two games, and a long third game that is under way and has a picture."""
    with closing(Store()) as store:
        save(store, eventful_match()[0])
        table = Players.at(START, (3, 1))
        table.move("13/7")
        table.press()
        save(store, table)
        store.save_picture(PICTURE)
        for _ in range(30):
            table.play_legally()
        save(store, table)
    return table


def store_version_1():
    database_path().parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(database_path())) as database:
        database.executescript(VERSION_1.read_text("utf-8"))


def games():
    return [stored.game for stored in stored_games()]


def change(statement):
    with closing(sqlite3.connect(database_path())) as database, database:
        database.execute(statement)


def overwrite(offset, data):
    with database_path().open("r+b") as file:
        file.seek(offset)
        file.write(data)


def zero_page_with(content):
    overwrite(database_path().read_bytes().index(content) // PAGE * PAGE, bytes(PAGE))
