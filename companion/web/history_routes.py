"""Stored games over HTTP: the list, each game, its match file, its review, and the players."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from pydantic import Field
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion import storage
from companion.analysis.review.archive import Archive
from companion.analysis.review.catalogue import Catalogue
from companion.analysis.review.document import review_document
from companion.analysis.review.quiz import Quiz
from companion.analysis.review.stored import record_to_review
from companion.speech.book import languages
from companion.storage.export import export_match
from companion.storage.reading import rated_series
from companion.system.errors import BadInput
from companion.web.dice_ledger import DiceLedger
from companion.web.history import story_json, summary_json
from companion.web.parse_request import Body
from companion.web.responses import (
    Json,
    Refusal,
    download,
    json_body,
    json_response,
    storage_refusal,
)
from companion.web.reviews import Reviews
from companion.web.search import with_iso_dates
from referee.match.record import MatchRecord

GAMES_AT_A_TIME = 20
_LONGEST_NUMBER = 9  # digits


class _Rename(Body):
    old: str
    new: str


class _QuizAnswer(Body):
    key: Annotated[str, Field(max_length=64)]
    is_right: bool


class _QuizStreaks(Body):
    streaks: dict[str, int]


class HistoryRoutes:
    """The routes about the database `path`, by default the user's."""

    def __init__(self, path: Path | None) -> None:
        catalogue = Catalogue(Archive(path))
        self.reviews, self._quiz = Reviews(catalogue), Quiz(catalogue)
        self._path, self._ledger = path, DiceLedger(path)
        self._one_at_a_time = asyncio.Lock()
        self.routes = [
            self._route("/api/games", self.games),
            self._route("/api/games/{game}", self.game),
            self._route("/api/games/{game}/pictures/{index}", self.picture),
            self._route("/api/games/{game}/export", self.export),
            self._route("/api/games/{game}/review", self.review, "GET POST"),
            self._route("/api/games/{game}/delete", self.delete, "POST"),
            self._route("/api/games/{game}/undelete", self.undelete, "POST"),
            self._route("/api/players", self.players),
            self._route("/api/players/rename", self.rename, "POST"),
            self._route("/api/progress", self.progress, "GET POST"),
            self._route("/api/quiz", self.quiz),
            self._route("/api/quiz/next", self.next_question),
            self._route("/api/quiz/answer", self.answer_question, "POST"),
            self._route("/api/quiz/streaks", self.adopt_streaks, "POST"),
            self._route("/api/dice", lambda request: self._ledger.counts()),
        ]

    def games(self, request: Request) -> Json:
        query = request.query_params
        search, deleted = query.get("search", ""), query.get("deleted") == "true"
        # "Jan 2025" may be a player and a year, so it is a date only if nothing fits as it is.
        dated = with_iso_dates(search)
        if dated != search and not storage.count_games(self._path, search=search, deleted=deleted):
            search = dated
        found = storage.stored_games(
            self._path,
            by_date=True,
            search=search,
            deleted=deleted,
            limit=GAMES_AT_A_TIME + 1,
            offset=_number(query.get("offset", "0")),
        )
        games = [summary_json(stored) for stored in found]
        return {"games": games[:GAMES_AT_A_TIME], "has_more": len(games) > GAMES_AT_A_TIME}

    def game(self, request: Request) -> Json:
        return story_json(storage.stored_game(_game_id(request), self._path))

    def picture(self, request: Request) -> Response:
        index = _number(request.path_params["index"])
        if (jpeg := storage.warning_picture(_game_id(request), index, self._path)) is None:
            raise Refusal(404, "no-picture", "no such picture is kept")
        return Response(jpeg, media_type="image/jpeg")

    def export(self, request: Request) -> Response:
        record = storage.match_record(_game_id(request), self._path)
        export = export_match(record, as_sgf=request.query_params.get("format") == "sgf")
        return download(export.text, export.filename)

    def review(self, request: Request) -> Json | Response:
        if storage.stored_game(_game_id(request), self._path).series == rated_series(self._path):
            raise Refusal(403, "rated", "a rated match is reviewed once it is over")
        record = record_to_review(_game_id(request), self._path)
        query = request.query_params
        as_file = query.get("format") == "html"
        in_full = as_file or query.get("full") == "true"
        if request.method == "POST":
            self.reviews.start(record, in_full=in_full)
        status = self.reviews.status(record, in_full=in_full)
        return _review_file(status, record, query.get("language", "en")) if as_file else status

    def delete(self, request: Request) -> Json:
        return {"accepted": True, "games": storage.delete_match(_game_id(request), self._path)}

    def undelete(self, request: Request) -> Json:
        return {"accepted": True, "games": storage.undelete_match(_game_id(request), self._path)}

    def players(self, request: Request) -> Json:
        return {"players": storage.player_names(self._path)}

    def rename(self, request: Request) -> Json:
        body = _Rename.read(request.state.body)
        return {"accepted": True, "games": storage.rename_player(body.old, body.new, self._path)}

    def progress(self, request: Request) -> Json:
        if request.method == "POST":
            self.reviews.start_backlog()
        return self.reviews.progress(request.query_params.get("player"))

    def quiz(self, request: Request) -> Json:
        return {"players": self._quiz.players(), "blunders": self._quiz.blunders()}

    def next_question(self, request: Request) -> Json:
        return {"question": self._quiz.next_question(request.query_params.get("player", ""))}

    def answer_question(self, request: Request) -> Json:
        body = _QuizAnswer.read(request.state.body)
        self._quiz.record(body.key, body.is_right)
        return {"accepted": True}

    def adopt_streaks(self, request: Request) -> Json:
        self._quiz.adopt(_QuizStreaks.read(request.state.body).streaks)
        return {"accepted": True}

    def _route(
        self, path: str, answer: Callable[[Request], Json | Response], methods: str = "GET"
    ) -> Route:
        """A route that runs on one worker thread, so that the game competes with no more."""

        async def endpoint(request: Request) -> Response:
            request.state.body = await json_body(request)
            try:
                async with self._one_at_a_time:
                    found = await asyncio.to_thread(answer, request)
            except BadInput as error:
                if error.__cause__:  # the file failed
                    raise storage_refusal(error) from None
                if "GET" in methods:  # these can fail only for want of the game
                    raise Refusal(404, "not-found", str(error)) from None
                raise
            return found if isinstance(found, Response) else json_response(found)

        return Route(path, endpoint, methods=methods.split())


def _review_file(status: Json, record: MatchRecord, language: str) -> Response:
    if status["status"] != "done":
        raise Refusal(409, "not-reviewed", "POST to this address, and ask again when it is done")
    text = review_document(status, record, language if language in languages() else "en")
    return download(text, str(Path(export_match(record).filename).with_suffix(".html")))


def _game_id(request: Request) -> int:
    return _number(request.path_params["game"])


def _number(text: str) -> int:
    if not (text.isdecimal() and len(text) <= _LONGEST_NUMBER):
        raise Refusal(400, "bad-request", f"{text!r:.40} is not a number that can be used here")
    return int(text)
