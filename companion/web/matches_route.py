"""This evening's matches, each with its result and its file, for the hall."""

import asyncio
from datetime import datetime, timedelta
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.runtime.handle import TableHandle
from companion.storage.export import export_match
from companion.storage.recent import RecentMatch, recent_matches
from companion.system.errors import BadInput
from companion.web.responses import Json, json_response, storage_refusal

EVENING = timedelta(hours=12)
_MOST_MATCHES = 100


def matches_route(handle: TableHandle, games: Path | None) -> Route:
    one_at_a_time = asyncio.Lock()

    def listed(is_update: bool, is_director: bool) -> list[Json]:
        """An update has the match on the table, however old, and the one before it."""
        most, game = (2, handle.snapshot.game_id) if is_update else (_MOST_MATCHES, None)
        found = recent_matches(datetime.now() - EVENING, games, most=most, with_game=game)
        return [_match_json(each, is_director) for each in found if _has_begun(each)]

    async def matches(request: Request) -> Response:
        is_update = request.query_params.get("latest") == "true"
        try:
            async with one_at_a_time:
                found = await asyncio.to_thread(listed, is_update, request.scope["is_director"])
        except BadInput as error:
            raise storage_refusal(error) from None
        return json_response({"matches": found})

    return Route("/api/matches", matches)


def _has_begun(match: RecentMatch) -> bool:
    """A start with the wrong names, given up at once, is no match."""
    game = match.last_game
    return bool(game.plays or game.setup.number > 1 or any(match.record.score))


def _match_json(match: RecentMatch, is_director: bool) -> Json:
    record, game = match.record, match.last_game
    score, is_open = record.score, match.is_latest and not game.ends_series
    # The file names each illegal play, of which a record-only match must not tell the players.
    is_withheld = is_open and game.setup.terms.record_only and not is_director
    export = None if is_withheld else export_match(record)
    return {
        "uid": match.uid,
        "began": match.began,
        "variant": record.variant.name,
        "names": [record.name(person) for person in (0, 1)],
        "length": record.length,
        "score": score,
        "status": "finished" if game.is_decided else "playing" if is_open else "stopped",
        "winner": score.index(max(score)) if game.is_decided else None,
        "file": export and {"name": export.filename, "text": export.text},
    }
