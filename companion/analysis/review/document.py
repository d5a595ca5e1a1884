"""A review as one HTML file, which needs no network and runs no script."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from babel.numbers import format_decimal, format_percent

from companion.analysis.review.board_svg import board_svg, shared_shapes
from companion.analysis.review.markup import Content, element
from companion.analysis.review.report import Json
from companion.speech.book import Book
from referee.formats.json_values import position_from_json
from referee.match.record import MatchRecord
from referee.rules.position import Side

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_LOSS, _EQUITY = "0.000", "+0.000;−0.000"  # noqa: RUF001
_FIGURES = {
    "pr": "0.0",
    "error_rate": "0.0",
    "decisions": "0",
    "errors": "0",
    "blunders": "0",
    "checker_loss": _LOSS,
    "cube_loss": _LOSS,
    "luck": _EQUITY,
}


def review_document(review: Json, record: MatchRecord, language: str = "en") -> str:
    """`review` is its JSON form, with `every_decision`."""
    page = _Document(review, record, language).html()
    return f"<!doctype html>\n{tostring(page, 'unicode', 'html')}\n"


class _Document:
    def __init__(self, review: Json, record: MatchRecord, language: str) -> None:
        self._review, self._record = review, record
        self._book, self._locale = Book(language), language.partition("-")[0]

    def html(self) -> Element:
        record = self._record
        title = self._words("document.title", first=record.name(0), second=record.name(1))
        head = element(
            "head",
            element("meta", charset="utf-8"),
            element("meta", http_equiv="Content-Security-Policy", content=_POLICY),
            element("meta", name="viewport", content="width=device-width, initial-scale=1"),
            element("title", title),
            element("style", Path(__file__).with_suffix(".css").read_text("utf-8")),
        )
        by_game = groupby(self._review["every_decision"], lambda decision: decision["game"])
        games = {number: list(decisions) for number, decisions in by_game}
        links = (element("a", self._game_title(number), href=f"#game{number}") for number in games)
        occasion = self._stakes(record.score), record.event, record.round, record.place, record.date
        body = element(
            "body",
            shared_shapes(),
            element("h1", title),
            element("p", " · ".join(filter(None, occasion))),
            self._summary(),
            element("nav", *links),
            element("input", type="checkbox", id="mistakes"),
            element("label", " ", self._words("document.mistakes-only"), for_="mistakes"),
            *(self._game(number, decisions) for number, decisions in games.items()),
        )
        return element("html", head, body, lang=self._book.language)

    def _summary(self) -> Element:
        players = self._review["players"]
        names = (element("th", element("bdi", self._record.name(person))) for person in (0, 1))
        rows = (
            element(
                "tr",
                element("th", self._words(f"review.{name.replace('_', '-')}")),
                *(element("td", self._number(player[name], pattern)) for player in players),
            )
            for name, pattern in _FIGURES.items()
        )
        engine = f"{self._review['engine']}, {self._review['plies']}-ply"
        notes = [self._words("review.meaning"), self._words("review.engine", engine=engine)]
        if self._review.get("helped"):
            notes.append(self._words("review.helped"))
        table = element("table", element("tr", element("td"), *names), *rows)
        return element("div", table, element("small", " ".join(notes)), class_="summary")

    def _game(self, number: int, decisions: list[Json]) -> Element:
        game = self._record.games[number - 1]
        stakes = self._stakes(game.score, game.is_crawford)
        heading = element("h2", self._game_title(number), " ", element("small", stakes))
        return element("section", heading, *map(self._decision, decisions), id=f"game{number}")

    def _decision(self, decision: Json) -> Element:
        where = self._words("review.where", game=decision["game"], play=decision["play"])
        name = self._record.name(decision["person"])
        verdict = None
        if grade := decision.get("grade"):
            lost = self._words("review.lost", name=name, loss=self._number(decision["loss"], _LOSS))
            verdict = element("p", f"{self._words(f'grade.{grade}')}: {lost}", class_="grade")
        text = element(
            "div",
            element("small", where),
            element("h3", element("bdi", name), ": ", self._deed(decision)),
            verdict,
            *self._options(decision),
            element("code", decision["xgid"]) if decision["xgid"] else None,
        )
        return element("article", self._board(decision, where), text, class_=grade)

    def _board(self, decision: Json, label: str) -> Element:
        if not decision["before"]:
            return element("div")
        owner = decision["cube_owner"] and Side(decision["cube_owner"])
        has_cube = (
            self._record.uses_cube and not self._record.games[decision["game"] - 1].is_crawford
        )
        return board_svg(
            position_from_json(decision["before"]),
            Side(decision["player"]),
            label=label,
            cube=(decision["cube"], owner) if has_cube else None,
            dice=sorted(decision.get("dice", ()), reverse=True),
            moves=decision.get("moves", ()),
        )

    def _deed(self, decision: Json) -> str:
        if decision["action"] != "play":
            keys = (f"{table}.{decision['action']}" for table in ("review.did", "act"))
            return self._words(next(key for key in keys if f"page.{key}" in self._book))
        roll = f"{max(decision['dice'])}-{min(decision['dice'])}"
        if decision["options"] is None:
            return roll
        made = (option["steps"] for option in decision["options"] if option["is_chosen"])
        return f"{roll}, {next(made, self._words('moment.no-move'))}"

    def _options(self, decision: Json) -> Iterator[Element]:
        if decision["options"] is None:
            yield element("p", self._words("document.unrated"))
        elif decision["action"] != "play":
            yield from self._cube_options(decision)
        elif decision["options"]:
            columns = "document.play", "document.equity", "document.loss", "review.wins"
            titles = element("tr", *(element("th", self._words(key)) for key in columns))
            yield element("table", titles, *map(self._play_option, decision["options"]))

    def _play_option(self, option: Json) -> Element:
        is_shallow = option["plies"] < self._review["plies"]
        return _row(
            element("span", option["steps"], element("small", f" {option['plies']}-ply"))
            if is_shallow
            else option["steps"],
            self._number(option["equity"], _EQUITY),
            self._number(option["loss"], _LOSS) if option["loss"] else "",
            self._percent(option["win"]),
            is_chosen=option["is_chosen"],
        )

    def _cube_options(self, decision: Json) -> Iterator[Element]:
        right = self._words(f"cube.{decision['right']}")
        yield element("p", self._words("review.right", action=right))
        rows = (
            _row(self._words(f"cube.{each['action']}"), self._number(each["equity"], _EQUITY))
            for each in decision["options"]
        )
        title = element("tr", element("td"), element("th", self._words("review.equities")))
        yield element("table", title, *rows)
        names = {"win": "wins", "win_gammon": "wins-gammon", "lose_gammon": "loses-gammon"}
        chances = (
            f"{self._words(f'review.{key}')} {self._percent(decision['chances'][name])}"
            for name, key in names.items()
        )
        yield element("small", " · ".join(chances))

    def _game_title(self, number: int) -> str:
        return self._words("game.title", id=number)

    def _stakes(self, score: tuple[int, int], is_crawford: bool = False) -> str:
        if length := self._record.length:
            key = "review.crawford" if is_crawford else "review.score"
            return self._words(key, own=score[0], other=score[1], length=length)
        return self._words("review.money" if self._record.uses_cube else "stakes.single")

    def _words(self, key: str, /, **facts: object) -> str:
        return self._book.text(f"page.{key}", **{name: str(each) for name, each in facts.items()})

    def _number(self, number: float | None, pattern: str) -> str:
        return "-" if number is None else format_decimal(number, pattern, self._locale)

    def _percent(self, share: float) -> str:
        return format_percent(share, "0.0%", self._locale)


def _row(*cells: Content, is_chosen: bool = False) -> Element:
    kind = "chosen" if is_chosen else None
    return element("tr", *(element("td", cell) for cell in cells), class_=kind)
