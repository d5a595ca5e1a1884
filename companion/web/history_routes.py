"""Stored games over HTTP: the list, each game, its pictures, its match file and its review."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.analysis.review.stored import record_to_review
from companion.storage import match_record, stored_game, stored_games, warning_picture
from companion.storage.export import export_match
from companion.system.errors import BadInput
from companion.web.dice_ledger import DiceLedger
from companion.web.history import story_json, summary_json
from companion.web.responses import Refusal, attachment, json_response, storage_refusal
from companion.web.reviews import Reviews

GAMES_AT_A_TIME = 20
_LONGEST_NUMBER = 9  # digits


class HistoryRoutes:
    """`path` is the database, by default the user's."""

    def __init__(self, path: Path | None, reviews: Reviews) -> None:
        self._path, self._reviews, self._ledger = path, reviews, DiceLedger(path)
        self._one_at_a_time = asyncio.Lock()
        self.routes = [
            self._route("/api/games", self.games),
            self._route("/api/games/{game}", self.game),
            self._route("/api/games/{game}/pictures/{index}", self.picture),
            self._route("/api/games/{game}/export", self.export),
            self._route("/api/games/{game}/review", self.review, "POST"),
            self._route("/api/progress", self.progress, "POST"),
            self._route("/api/quiz", self.quiz),
            self._route("/api/dice", self.dice),
        ]

    def games(self, request: Request) -> Response:
        offset = _number(request.query_params.get("offset", "0"))
        found = stored_games(self._path, newest_first=True, limit=GAMES_AT_A_TIME, offset=offset)
        games = [summary_json(stored) for stored in found]
        return json_response({"games": games, "has_more": bool(games) and games[-1]["id"] > 1})

    def game(self, request: Request) -> Response:
        return json_response(story_json(stored_game(_game_id(request), self._path)))

    def picture(self, request: Request) -> Response:
        index = _number(request.path_params["index"])
        if (jpeg := warning_picture(_game_id(request), index, self._path)) is None:
            raise Refusal(404, "no-picture", "no such picture is kept")
        return Response(jpeg, media_type="image/jpeg")

    def export(self, request: Request) -> Response:
        export = export_match(match_record(_game_id(request), self._path))
        headers = {"content-disposition": attachment(export.filename)}
        return Response(export.text, headers=headers, media_type="text/plain")

    def review(self, request: Request) -> Response:
        record = record_to_review(_game_id(request), self._path)
        if request.method == "POST":
            self._reviews.start(record)
        return json_response(self._reviews.status(record))

    def progress(self, request: Request) -> Response:
        if request.method == "POST":
            self._reviews.start(None)
        return json_response(self._reviews.progress())

    def quiz(self, request: Request) -> Response:
        return json_response(self._reviews.quiz())

    def dice(self, request: Request) -> Response:
        return json_response({"players": self._ledger.players()})

    def _route(self, path: str, answer: Callable[[Request], Response], *methods: str) -> Route:
        """On a worker thread, and only one, so that the game competes with no more than that."""

        async def endpoint(request: Request) -> Response:
            try:
                async with self._one_at_a_time:
                    return await asyncio.to_thread(answer, request)
            except BadInput as error:
                if error.__cause__:  # the database failed; otherwise it has no such game
                    raise storage_refusal(error) from None
                raise Refusal(404, "not-found", str(error)) from None

        return Route(path, endpoint, methods=["GET", *methods])


def _game_id(request: Request) -> int:
    return _number(request.path_params["game"])


def _number(text: str) -> int:
    if not (text.isdecimal() and len(text) <= _LONGEST_NUMBER):
        raise Refusal(400, "bad-request", f"{text!r:.40} is not a number that can be used here")
    return int(text)
