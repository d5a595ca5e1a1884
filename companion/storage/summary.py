"""What a game's header repeats of the game: its players, the words to search, and its moves."""

import secrets
import unicodedata
import zlib
from collections.abc import Iterator

from companion.storage.codec import entry_to_json, row_text, to_json
from companion.storage.rows import GameRows, Header
from referee.match import Game, game_record
from referee.match.record import CubeEntry, Play
from referee.rules.position import BAR

MOVE_LENGTH = 6  # characters in `Header.moves`


def folded(text: str) -> str:
    """Text as it is searched and compared: without case or accents, and with single spaces."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    kept = (c for c in letters if not unicodedata.combining(c))
    return " ".join("".join(c if c.isprintable() else " " for c in kept).split())


def summarised(header: Header, game: Game) -> Header:
    """The header with all that follows from the game brought up to date."""
    setup, occasion = game.setup, game.setup.occasion
    names = setup.name(setup.first_plays), setup.name(setup.first_plays.opponent)
    words = *names, occasion.event, occasion.round, occasion.place, header.began[:10]
    return header._replace(
        number=setup.number,
        first_name=names[0],
        second_name=names[1],
        plays=game.plays,
        words=folded(" ".join(words)),
        moves="".join(f"{zlib.crc32(move.encode()) >> 8:06x}" for move in _moves(game)),
    )


def new_rows(game: Game, header: Header) -> GameRows:
    """The rows of a game that has not been stored before, with an identity of its own."""
    texts = {number: row_text(entry_to_json(entry)) for number, entry in enumerate(game.entries)}
    setup = row_text(to_json(game.opening_setup))
    header = header._replace(setup=setup, uid=secrets.token_hex(8), entries=len(texts))
    return GameRows(summarised(header, game), texts)


def _moves(game: Game) -> Iterator[str]:
    """Only what every match file keeps: no colours, times or comments, and no turn without a move.

    A game that goes on only adds to its moves. Stored headers hold these, so they must not change.
    """
    record = game_record(game)
    position, last_player = record.start, None
    for entry in record.entries:
        if isinstance(entry, CubeEntry):
            move = entry.action.value
        elif isinstance(entry, Play) and entry.after and entry.after != position:
            position = entry.after
            sides = (
                position.counts(side)[1 : BAR + 1] for side in (entry.player, entry.player.opponent)
            )
            move = f"{sorted(entry.dice)} {[*map(list, sides)]}"
        else:
            continue
        if last_player is None:
            yield f"{game.setup.variant.name} {game.setup.terms.length}"
        last_player = entry.player
        yield move
    if record.result and last_player:
        yield f"{record.result.winner is last_player} {record.result.points}"
