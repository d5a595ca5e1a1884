"""Stored games in the forms that people take home: a match file, a transcript, position IDs."""

import re
import unicodedata
from dataclasses import dataclass, replace
from pathlib import PurePath

from companion.system.errors import BadInput
from referee.errors import InvalidPositionId
from referee.formats.mat.writing import write_match
from referee.formats.position_ids import Situation, gnubg_id, xgid
from referee.formats.ruled_scores import has_ruling
from referee.formats.sgf.writing import write_sgf
from referee.formats.transcript import write_transcript
from referee.match import Game, GameSetup, Phase, Standing
from referee.match.events import Played
from referee.match.record import MatchRecord
from referee.rules.position import Side

_NAME_BYTES = 80  # a file's name may have 255


@dataclass(frozen=True, slots=True)
class Export:
    text: str
    filename: str  # letters of any alphabet, digits and hyphens, so it is safe in a path
    is_transcript: bool


@dataclass(frozen=True, slots=True)
class PositionIds:
    gnubg: str
    xgid: str


def export_match(record: MatchRecord, *, as_sgf: bool = False) -> Export:
    """A `.mat` or an `.sgf` file, or for Acey-Deucey a transcript."""
    names = (
        name.encode(errors="ignore")[:_NAME_BYTES].decode(errors="ignore") for name in record.names
    )
    title = unicodedata.normalize("NFC", " ".join((*names, record.date)))
    stem = "-".join(re.findall(r"[^\W_]+", title)) or "match"
    if record.variant.fits_match_files:
        # GNU Backgammon complains of a last game in which nothing has happened yet.
        games, score = record.games, record.score
        while len(games) > 1 and not (games[-1].entries or has_ruling(games[-1])):
            games = games[:-1]
        record = replace(record, games=games)
        if record.score != score and has_ruling(games[-1]):
            record = replace(record, ruled_score=score)
        write, suffix = (write_sgf, "sgf") if as_sgf else (write_match, "mat")
        return Export(write(record), f"{stem}.{suffix}", is_transcript=False)
    return Export(write_transcript(record), f"{stem}.txt", is_transcript=True)


def names_sgf(path: str) -> bool:
    """Whether a file of this name is SGF. Raises `BadInput` for a format that is only read."""
    suffix = PurePath(path).suffix.lower()
    if suffix in (".xg", ".xgp", ".bgf"):
        raise BadInput(f"bgref cannot write {suffix}; write .mat, which those programs import")
    return suffix == ".sgf"


def situation_of(setup: GameSetup, standing: Standing) -> Situation:
    return Situation(
        standing.position,
        standing.player,
        standing.dice if standing.phase is Phase.TO_PLAY else None,
        cube=standing.cube,
        cube_owner=standing.cube_owner,
        score=(setup.score[setup.person(Side.LIGHT)], setup.score[setup.person(Side.DARK)]),
        length=setup.terms.length,
        is_crawford=setup.is_crawford,
        jacoby=setup.terms.jacoby and setup.terms.money,
        is_doubled=standing.phase is Phase.DOUBLED,
        beavers=setup.terms.beavers and setup.is_for_money,
    )


def position_ids(setup: GameSetup, standing: Standing) -> PositionIds:
    """Raises `BadInput` if no ID can hold the position."""
    situation = situation_of(setup, standing)
    try:
        return PositionIds(gnubg_id(situation), xgid(situation))
    except InvalidPositionId as error:
        raise BadInput(str(error)) from None


def standing_before(game: Game, play: int | None) -> Standing:
    """How the game stood before its play of this number, from 1; for None, how it stands."""
    if play is None:
        standing = game.standing
    else:
        indices = [
            index for index, entry in enumerate(game.line) if isinstance(entry.event, Played)
        ]
        if not 1 <= play <= len(indices):
            raise BadInput(f"there is no play {play}; the game has {len(indices)}")
        standing = game.line[indices[play - 1] - 1].standing
    if standing.position_unknown:
        raise BadInput("that position is not known, since the camera was down")
    return standing
