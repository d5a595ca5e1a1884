"""Keeps transcribed matches: as match files, and among the stored games."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from companion.storage.export import export_match, names_sgf
from companion.storage.importing import store_transcript
from companion.system.files import replace_file
from companion.transcribe.cache import folder_of
from companion.transcribe.recording import Recording
from referee.match import Game, Match
from referee.match import events as ev
from referee.match.game_record import match_record
from referee.match.record import Comment, GameRecord

STANDARD_OUTPUT = Path("-")

Remarks = Sequence[tuple[int, str | None]]
"""For every line, in order: the number of its game, and what is in doubt about it."""


def match_files(
    matches: Sequence[Match], remarks: Remarks, output: Path | None = None
) -> list[str]:
    """The text of a file for each match: `.mat`, or SGF if that is what `output` is called."""
    texts, numbers = [], count(1)
    for match in map(_as_played, matches):
        record = match_record(match.games)
        games = tuple(_remarked(game, next(numbers), remarks) for game in record.games)
        texts.append(export_match(replace(record, games=games), as_sgf=names_sgf(str(output))).text)
    return texts


def _as_played(match: Match) -> Match:
    """With beavers, raccoons and automatic doubles in its terms only if they were seen."""
    lines = [[type(entry.event) for entry in game.line] for game in match.games]
    terms = replace(
        match.game.setup.terms,
        beavers=any(ev.Beavered in line for line in lines),
        raccoons=any(ev.Raccooned in line for line in lines),
        automatic_doubles=max(line.count(ev.OpeningThrown) for line in lines),
    )
    games = []
    for game in match.games:
        (first, *later), setup = game.entries, replace(game.setup, terms=terms)
        begun = ev.GameBegun(first.event.t, setup, first.standing)
        games.append(Game.of(setup, [replace(first, event=begun), *later]))
    return Match(tuple(games))


def _remarked(game: GameRecord, number: int, remarks: Remarks) -> GameRecord:
    texts = (text for game_number, text in remarks if game_number == number)
    comments = tuple(Comment(index, text) for index, text in enumerate(texts) if text)
    return replace(game, comments=game.comments + comments)


def write_match_files(texts: Sequence[str], output: Path | None) -> None:
    """A file holds one match, so any further match gets a numbered file beside it."""
    if output == STANDARD_OUTPUT:
        sys.stdout.buffer.write("\n".join(texts).encode())
    elif output:
        for number, text in enumerate(texts, 1):
            path = output if number == 1 else output.with_stem(f"{output.stem}-{number}")
            replace_file(path, text.encode())


def store_matches(matches: Sequence[Match]) -> list[int]:
    """Answers the games' ids. They take the place of any earlier transcript of the same video."""
    if not matches:
        return []
    recording = Recording([Path(part.path) for part in matches[0].game.setup.video])
    return store_transcript(
        [_as_played(match).games for match in matches], folder_of(recording).name
    )
