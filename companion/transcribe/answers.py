"""A person's answers about a recording, and the file in which they are kept."""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date
from pathlib import Path
from typing import Self

from pydantic import TypeAdapter

from companion.system.errors import BadInput
from companion.system.files import replace_file
from companion.transcribe.codec import Json
from referee.errors import RefereeError
from referee.formats.json_values import dice_from_json, position_from_json, position_to_json
from referee.match import GameSetup
from referee.match.standing import LARGEST_CUBE
from referee.rules.position import Side
from referee.rules.possible import check_possible, is_possible
from referee.rules.variants import ACEY_DEUCEY, BACKGAMMON, VARIANTS
from referee.tracking.lines import Answer, LineKind

FORMAT = 1
_LARGEST_SCORE = 10**6
_LONGEST_EVENT = 200


@dataclass(frozen=True, slots=True)
class MatchDetails:
    """What a video cannot show. Pairs are light's and dark's, by the colours of the first game."""

    names: tuple[str, str] = ("", "")
    length: int = 0  # 0 is money play
    score: tuple[int, int] = (0, 0)  # when the video begins
    is_crawford: bool = False
    event: str = ""
    date: str = ""  # YYYY-MM-DD

    @classmethod
    def of(cls, setup: GameSetup) -> Self:
        terms, occasion = setup.terms, setup.occasion
        stakes = terms.length, setup.score, setup.is_crawford
        return cls(terms.names, *stakes, occasion.event, occasion.date)

    def applied_to(self, setup: GameSetup) -> GameSetup:
        """The setup with these details. Raises `BadInput` if no match can have them."""
        length, (light, dark) = self.length, self.score
        first, second, event = (" ".join(text.split()) for text in (*self.names, self.event))
        try:
            terms = replace(setup.terms, length=length, money=not length, names=(first, second))
            day = self.date and date.fromisoformat(self.date).isoformat()
        except ValueError as error:
            raise BadInput(str(error)) from None
        if len(event) > _LONGEST_EVENT or not event.isprintable():
            raise BadInput(f"an event is at most {_LONGEST_EVENT} printable characters")
        if min(light, dark) < 0 or max(light, dark) >= (length or _LARGEST_SCORE):
            kind = f"a match to {length}" if length else "money play"
            raise BadInput(f"{kind} cannot stand at {light}-{dark}")
        if self.is_crawford and self.score.count(length - 1) != 1:
            needs = "--match, and a --score with one player a point from winning"
            raise BadInput(f"--crawford needs {needs}")
        occasion = replace(setup.occasion, event=event, date=day)
        return replace(
            setup, terms=terms, score=self.score, is_crawford=self.is_crawford, occasion=occasion
        )


def answer_to_json(answer: Answer) -> Json:
    return {
        "t": answer.t,
        "kind": answer.kind,
        "player": answer.player,
        "dice": answer.dice,
        "position": answer.position and position_to_json(answer.position),
        "points": answer.points,
        "happened": answer.happened,
    }


def answer_from_json(content: Json) -> Answer:
    """An answer. Raises `BadInput` if no game of any variant could have it."""
    try:
        t, kind, player = float(content["t"]), LineKind(content["kind"]), Side(content["player"])
        dice, position, points = (content.get(key) for key in ("dice", "position", "points"))
        dice = None if dice is None else dice_from_json(dice)
        if position is not None:
            position = position_from_json(position)
            if not any(is_possible(variant, position) for variant in VARIANTS.values()):
                check_possible(ACEY_DEUCEY if any(position.waiting) else BACKGAMMON, position)
    except KeyError as error:
        raise BadInput(f"an answer needs {error}") from None
    except (RefereeError, TypeError, ValueError, OverflowError) as error:
        raise BadInput(str(error)) from None
    if not math.isfinite(t):
        raise BadInput("an answer needs a time")
    if points is not None and (type(points) is not int or not 0 < points <= 3 * LARGEST_CUBE):
        raise BadInput(f"a game cannot be worth {points!r:.20} points")
    happened = content.get("happened") is not False
    return Answer(
        t=t,
        kind=kind,
        player=player,
        dice=dice,
        position=position,
        points=points,
        happened=happened,
    )


class AnswerFile:
    """A recording's `answers.json`. A file that cannot be used is refused, and never replaced."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "answers.json"
        self.answers: tuple[Answer, ...] = ()
        self._options = MatchDetails()
        self._details: dict[str, MatchDetails] = {}  # as "chosen", and the "options" at that time
        if self._path.is_file():
            self._load()

    def details(self, options: MatchDetails) -> MatchDetails:
        """The details that were chosen on the page, except where `options` say something new."""
        self._options = options
        if not self._details:
            return options
        earlier, unset = asdict(self._details["options"]), asdict(MatchDetails())
        news = {k: v for k, v in asdict(options).items() if v not in (earlier[k], unset[k])}
        return replace(self._details["chosen"], **news)

    def save(self, answers: Sequence[Answer], details: MatchDetails | None = None) -> None:
        kept = {"chosen": details, "options": self._options} if details else self._details
        content = {"format": FORMAT, "answers": list(map(answer_to_json, answers))}
        if kept:
            content["details"] = {key: asdict(each) for key, each in kept.items()}
        replace_file(self._path, json.dumps(content).encode())
        self.answers, self._details = tuple(answers), kept

    def _load(self) -> None:
        try:
            content = json.loads(self._path.read_bytes())
            if content["format"] > FORMAT:
                raise BadInput(f"it is from a newer bgref (format {content['format']})")
            self.answers = tuple(map(answer_from_json, content["answers"]))
            if kept := content.get("details"):
                read = TypeAdapter(MatchDetails).validate_python
                self._details = {key: read(kept[key]) for key in ("chosen", "options")}
        except (BadInput, KeyError, TypeError, ValueError, RecursionError) as error:
            why = error if isinstance(error, BadInput) else "it is damaged"
            raise BadInput(f"cannot use {self._path}: {why}; mend or delete it") from None
