"""Referees a whole match file, of any format."""

from dataclasses import replace

from referee.errors import InvalidMatchFile
from referee.formats.bgf import is_bgf, read_bgf
from referee.formats.header import first_setup, starter_rolls_again, tag
from referee.formats.mat.reading import read_mat
from referee.formats.replay import GameReplay
from referee.formats.report import Damage, MatchReport
from referee.formats.ruled_scores import has_ruling
from referee.formats.sgf.reading import is_sgf, read_sgf
from referee.formats.sheet import LEFT, RIGHT, GameSheet, Kind, MatchSheet
from referee.formats.transcript_reading import is_transcript, read_transcripts
from referee.formats.xg import is_xg, read_xg
from referee.match import Game, GameSetup, match_record
from referee.match.record import MatchRecord
from referee.rules.position import Side

MAX_BYTES = 20_000_000
"""With its analysis, a 25-point match takes about 5 MB."""
_MOST_ENTRIES = 5000  # in one game, comments included


def check_matches(data: bytes | str) -> list[MatchReport]:
    """Referees each match in a `.mat`, `.sgf`, `.xg`, `.xgp` or `.bgf` file, or in a transcript.

    Raises `InvalidMatchFile` only if it is none of these, or holds a game that is not known.
    """
    if len(data) > MAX_BYTES:
        raise InvalidMatchFile(f"a match file may be at most {MAX_BYTES // 1_000_000} MB")
    if isinstance(data, bytes) and is_xg(data):
        sheets = [read_xg(data)]
    elif isinstance(data, bytes) and is_bgf(data):
        sheets = [read_bgf(data)]
    elif is_sgf(data):
        sheets = read_sgf(data)
    else:
        sheets = read_transcripts(data) if is_transcript(data) else read_mat(data)
    return [_check_sheet(sheet) for sheet in sheets]


def check_match(data: bytes | str) -> MatchReport:
    """As `check_matches`, for a file that must hold one match."""
    report, *others = check_matches(data)
    if others:
        raise InvalidMatchFile(f"the file holds {len(others) + 1} matches, not one")
    return report


def _check_sheet(sheet: MatchSheet) -> MatchReport:
    for game in sheet.games:
        if len(game.heading) + sum(1 + len(e.comments) for e in game.entries) > _MOST_ENTRIES:
            raise InvalidMatchFile(f"game {game.number} has more than {_MOST_ENTRIES} entries")
    setup = first_setup(sheet)
    report = _replay(sheet, setup)
    if report.damaged and setup.is_for_money and not tag(sheet, "jacoby"):
        # A file that does not name the Jacoby rule may still have been scored by it.
        with_rule = _replay(sheet, replace(setup, terms=replace(setup.terms, jacoby=True)))
        return min(report, with_rule, key=lambda each: len(each.damaged))
    return report


def _replay(sheet: MatchSheet, first: GameSetup) -> MatchReport:
    names = next((game.names for game in sheet.games if game.names), ("", ""))
    replays: list[GameReplay] = []
    damaged: list[Damage] = []
    earlier: GameSheet | None = None
    for game, following in zip(sheet.games, [*sheet.games[1:], None], strict=False):
        last = replays[-1].game if replays else None
        due = last.setup.following(last.standing.result, last.setup.light_seat) if last else first
        setup = _as_stated(due, game, names, last)
        reasons = _heading_faults(game, setup, due, last)
        if has_ruling(game) or (earlier and has_ruling(earlier)):
            has_double = any(entry.kind is Kind.DOUBLE for entry in game.entries)
            setup = replace(setup, is_crawford=setup.is_crawford and not has_double)
            reasons = reasons if game.score is None else []
        earlier = game
        damaged += [Damage(game.number, 0, game.line, reason) for reason in reasons]
        if setup.terms.length and not starter_rolls_again(sheet):
            damaged += _opening_double(game)
        replays.append(GameReplay(game, setup, _winner_by_score(game, following), sheet.last_line))
        damaged += replays[-1].damaged
    if defect := sheet.defect or ("" if sheet.games else "the file ends before its first game"):
        damaged.append(Damage(len(sheet.games), 0, sheet.last_line, defect))
    games = tuple(replay.game for replay in replays)
    record = match_record(games) if games else MatchRecord((), length=first.terms.length)
    return MatchReport(
        replace(record, names=names),
        sum(replay.plays for replay in replays),
        tuple(play for replay in replays for play in replay.illegal),
        tuple(damaged),
        games,
    )


def _as_stated(
    due: GameSetup, game: GameSheet, names: tuple[str, str], last: Game | None
) -> GameSetup:
    """The setup with the sheet's own score, in which the players may have changed columns."""
    is_swapped = game.names != names and game.names == names[::-1]
    score = due.score if game.score is None else game.score[::-1] if is_swapped else game.score
    is_crawford = due.is_crawford
    if game.is_crawford is not None:
        is_crawford = game.is_crawford and due.terms.length > 1 and due.uses_cube
    elif last and score != due.score:
        is_crawford = last.setup.leads_to_crawford(score)
    first_plays = RIGHT if is_swapped else LEFT
    return replace(due, score=score, is_crawford=is_crawford, first_plays=first_plays)


def _heading_faults(
    game: GameSheet, setup: GameSetup, due: GameSetup, last: Game | None
) -> list[str]:
    sums = "the score is {}-{}, but the games so far make it {}-{}"
    faults = {
        "the names and scores are missing": game.score is None,
        sums.format(*setup.score, *due.score): last and setup.score != due.score,
        "the match is already won": setup.is_decided_by(None) and game.entries,
    }
    return [reason for reason, holds in faults.items() if holds]


def _opening_double(game: GameSheet) -> list[Damage]:
    """Each player throws one die to open, and a tie is thrown again."""
    for entry in game.entries[:1]:
        if entry.row == 1 and entry.dice and entry.dice[0] == entry.dice[1]:
            return [Damage(game.number, 1, entry.line, "the opening roll is a double")]
    return []


def _winner_by_score(game: GameSheet, following: GameSheet | None) -> Side | None:
    if not (game.score and following and following.score) or following.score == game.score:
        return None
    return LEFT if following.score[0] > game.score[0] else RIGHT
