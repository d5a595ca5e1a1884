"""Referees a whole match file."""

from referee.errors import InvalidMatchFile
from referee.formats.mat.decoding import lines_of
from referee.formats.mat.layout import (
    LEFT,
    OWN_SITE,
    RIGHT,
    ROLLED_AGAIN,
    GameText,
    MatchText,
    read_layout,
)
from referee.formats.mat.replaying import GameReplay
from referee.formats.mat.report import Damage, IllegalPlay, MatchReport
from referee.match.record import GameRecord, MatchRecord
from referee.rules.position import Side
from referee.rules.variants import BACKGAMMON, VARIANTS, Variant


def check_match(data: bytes | str) -> MatchReport:
    """Referees the content of a `.mat` file. Raises `InvalidMatchFile` only if it is none."""
    lines = lines_of(data)
    text = read_layout(lines)
    variant, length = _variant(text), text.length or 0
    crawford = text.tags.get("crawford", "on").lower() != "off"
    jacoby = not length and text.tags.get("jacoby", "off").lower() == "on"

    games: list[GameRecord] = []
    illegal: list[IllegalPlay] = []
    damaged: list[Damage] = []
    if not text.games:
        damaged.append(Damage(0, 0, len(lines), "the file ends before its first game"))
    plays = 0
    for game, following in zip(text.games, [*text.games[1:], None], strict=False):
        reached = MatchRecord(tuple(games[-1:])).score
        score = game.score or reached
        if game.score is None:
            damaged.append(Damage(game.number, 0, game.line, "the names and scores are missing"))
        elif games and score != reached:
            reason = "the score is {}-{}, but the games so far make it {}-{}"
            damaged.append(Damage(game.number, 0, game.line, reason.format(*score, *reached)))
        if length and not _starter_rolls_again(text):
            damaged += _opening_double(game)
        # A record that begins at match point does not say whether Crawford is past.
        just_got_there = bool(games) and max(games[-1].score) < max(score) == length - 1
        blank = GameRecord(variant.start, score=score, is_crawford=crawford and just_got_there)
        replay = GameReplay(game, blank, jacoby=jacoby, cut_line=len(lines))
        replay.run()
        replay.finish(_winner_by_score(score, following), length)
        games.append(replay.record)
        plays += replay.plays
        illegal += replay.illegal
        damaged += replay.damaged

    record = MatchRecord(
        tuple(games),
        variant,
        names=next((game.names for game in text.games if game.names), ("", "")),
        length=length,
        crawford=crawford,
        jacoby=jacoby,
        date=text.tags.get("eventdate", "").replace(".", "-"),
        uses_cube=text.tags.get("cubelimit") != "1",
        event=text.tags.get("event", ""),
        round=text.tags.get("round", ""),
        place="" if text.tags.get("site") == OWN_SITE else text.tags.get("site", ""),
    )
    return MatchReport(record, plays, tuple(illegal), tuple(damaged))


def _variant(text: MatchText) -> Variant:
    variation = text.tags.get("variation", "backgammon").strip().lower()
    if variation.startswith("hypergammon"):
        raise InvalidMatchFile("this is a hypergammon match, which bgref does not referee")
    return VARIANTS.get(variation, BACKGAMMON)


def _starter_rolls_again(text: MatchText) -> bool:
    """Our first exports have no tag for it, and are known by their site."""
    opening, site = (text.tags.get(tag, "").lower() for tag in ("opening", "site"))
    return opening == ROLLED_AGAIN.lower() or site == OWN_SITE


def _opening_double(game: GameText) -> list[Damage]:
    """Each player throws one die to open, and a tie is thrown again."""
    for placed in game.entries[:1]:
        dice = placed.entry.dice
        if placed.row == 1 and dice and dice[0] == dice[1]:
            return [Damage(game.number, 1, placed.line, "the opening roll is a double")]
    return []


def _winner_by_score(score: tuple[int, int], following: GameText | None) -> Side | None:
    if following is None or following.score in (None, score):
        return None
    return LEFT if following.score and following.score[0] > score[0] else RIGHT
