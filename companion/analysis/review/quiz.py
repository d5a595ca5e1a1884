"""Asks players their own blunders again, and keeps how they did in `quiz.json`."""

import hashlib
import json
import time
from collections.abc import Mapping
from typing import Literal

from pydantic import BaseModel, ValidationError

from companion.analysis.review.catalogue import Catalogue
from companion.analysis.review.report import Json
from companion.system.errors import BadInput
from companion.system.files import write_atomically

_MATCHES = 30  # a player's latest
_MOST_QUESTIONS = 300
_REPEAT_AFTER = 3  # questions
_LONGEST_STREAK = 3  # each right answer in a row up to this doubles the wait


class _Result(BaseModel):
    streak: int  # right answers in a row; wrong ones if it is negative
    t: float  # of the last answer, in seconds since 1970


class _Results(BaseModel):
    format: Literal[1] = 1
    questions: dict[str, _Result] = {}


class Quiz:
    """For one thread at a time."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._path = catalogue.archive.games.with_name("quiz.json")

    def players(self) -> list[str]:
        """Those who have made a blunder, the latest to have played first."""
        people = (each for match in self._catalogue.listing().matches for each in match["players"])
        blunderers = {each["name"] for each in people if each["blunders"]}
        return [name for name in self._catalogue.listing().players if name in blunderers]

    def blunders(self, player: str | None = None) -> list[Json]:
        """The blunders of a player's latest matches, or of anyone's, the latest first."""
        matches = [
            match
            for match in reversed(self._catalogue.listing().matches)
            if player is None or any(each["name"] == player for each in match["players"])
        ]
        return [
            blunder | {"key": _key(blunder, match["began"])}
            for match in matches[:_MATCHES]
            for blunder in self._catalogue.archive.blunders(match["id"])
            if player in (None, blunder["name"])
        ][:_MOST_QUESTIONS]

    def next_question(self, player: str) -> Json | None:
        """A first miss comes back soon, once. All others take turns, so that each comes round."""
        results, now = self._load().questions, time.time()
        blunders = {blunder["key"]: blunder for blunder in self.blunders(player)}
        asked = sorted(blunders.keys() & results, key=lambda key: results[key].t)
        missed = [key for key in asked[:-_REPEAT_AFTER] if results[key].streak == -1]
        new = [key for key in blunders if key not in results]

        def urgency(key: str) -> float:
            streak = min(max(results[key].streak, 0), _LONGEST_STREAK)
            return abs(now - results[key].t) / (1 << streak)

        due = [*missed, *new, *sorted(asked[:-1] or asked, key=urgency, reverse=True)]
        return blunders[due[0]] if due else None

    def record(self, key: str, is_right: bool) -> None:
        results = self._load()
        before = results.questions[key].streak if key in results.questions else 0
        streak = max(before, 0) + 1 if is_right else min(before, 0) - 1
        results.questions[key] = _Result(streak=streak, t=time.time())
        self._save(results)

    def adopt(self, streaks: Mapping[str, int]) -> None:
        """Takes over the results that earlier releases kept on a phone, by "GAME PLAY KIND"."""
        results = self._load()
        for blunder in self.blunders():
            name = f"{blunder['game_id']} {blunder['play']} {blunder.get('kind', 'play')}"
            if name in streaks:
                result = _Result(streak=streaks[name] or -1, t=time.time())
                results.questions.setdefault(blunder["key"], result)
        self._save(results)

    def _load(self) -> _Results:
        try:
            return _Results.model_validate_json(self._path.read_bytes())
        except FileNotFoundError:
            return _Results()
        except (OSError, ValidationError) as error:
            why = "is damaged, or from a newer bgref; restore or delete it"
            raise BadInput(f"{self._path} {why}") from error

    def _save(self, results: _Results) -> None:
        try:
            write_atomically(self._path, results.model_dump_json().encode())
        except OSError as error:
            raise BadInput(f"cannot write {self._path}: {error.strerror}") from error


def _key(blunder: Json, began: str) -> str:
    """A question's name, which is the same after a rename, and in any home."""
    facts = [began, *(blunder.get(key) for key in ("play", "person", "before", "dice", "kind"))]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]
