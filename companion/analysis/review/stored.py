"""Reviews of stored games: which games each covers, and the copy that is kept."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from companion.analysis.engine import Engine
from companion.analysis.review.analysis import review_match
from companion.analysis.review.archive import Archive
from companion.analysis.review.every_decision import every_decision
from companion.analysis.review.report import Json, review_to_json, timeline_to_json
from companion.storage import match_record, stored_game
from companion.system.errors import BadInput
from referee.match.events import Helped
from referee.match.record import MatchRecord


def record_to_review(game_id: int | None = None, path: Path | None = None) -> MatchRecord:
    """A game's whole match or money session; a single game stands alone. By default the latest."""
    parts = _parts(match_record(game_id, path))
    chosen = [part for part in parts if game_id in (None, *(game.id for game in part.games))]
    # The next game may have been begun, with nothing played in it.
    return ([part for part in chosen if part.games[0].entries] or chosen)[-1]


def records_to_review(game_ids: Iterable[int], path: Path | None = None) -> Iterator[MatchRecord]:
    """The matches, money sessions and single games of these games' series, each once."""
    seen: set[int | None] = set()
    for game_id in game_ids:
        if game_id in seen:
            continue
        try:
            record = match_record(game_id, path)
        except BadInput:  # a game that was lost to damage
            continue
        seen |= {game.id for game in record.games}
        yield from reversed(_parts(record))


def is_single_game(record: MatchRecord) -> bool:
    """Whether each of its games is reviewed alone."""
    return not (record.uses_cube or record.length)


def kept_review(record: MatchRecord, archive: Archive, *, in_full: bool = False) -> Json | None:
    """`in_full` passes over one from an earlier release, which lacks `every_decision`."""
    content = archive.review(record)
    return None if content and in_full and "every_decision" not in content else content


def archived_review(
    record: MatchRecord,
    engine: Engine,
    archive: Archive,
    before_each: Callable[[float], None],
    *,
    in_full: bool = False,
) -> Json:
    """The review with every mistake and its timeline, made now unless the archive has it."""
    if not (content := kept_review(record, archive, in_full=in_full)):
        review = review_match(record, engine, before_each=before_each)
        content = review_to_json(review) | {"timeline": timeline_to_json(review)}
        content["every_decision"] = every_decision(review)
        _mark_company(content, record, archive.games)
        archive.save(record, content)
    return content


def _mark_company(content: Json, record: MatchRecord, path: Path | None) -> None:
    """Says which player was the box, and whether the coach gave any help."""
    games = [stored_game(game.id, path).game for game in record.games]
    content["helped"] = any(isinstance(e.event, Helped) for game in games for e in game.entries)
    setup = games[0].setup
    for person, player in enumerate(content["players"]):
        player["is_box"] = setup.box_side is not None and setup.person(setup.box_side) == person


def _parts(record: MatchRecord) -> list[MatchRecord]:
    if not is_single_game(record):
        return [record]
    return [replace(record, games=(game,)) for game in record.games]
