"""A person's answers about a recording, and the file in which they are kept."""

import json
import math
from collections.abc import Sequence
from pathlib import Path

from companion.system.errors import BadInput
from companion.system.files import replace_file
from companion.transcribe.codec import Json
from referee.errors import RefereeError
from referee.formats.json_values import dice_from_json, position_from_json, position_to_json
from referee.match.standing import LARGEST_CUBE
from referee.rules.position import Side
from referee.rules.possible import check_possible
from referee.rules.variants import BACKGAMMON
from referee.tracking.lines import Answer, LineKind

FORMAT = 1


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
    """Raises `BadInput` if it is no answer that a game could have."""
    try:
        t, kind, player = float(content["t"]), LineKind(content["kind"]), Side(content["player"])
        dice, position, points = (content.get(key) for key in ("dice", "position", "points"))
        dice = None if dice is None else dice_from_json(dice)
        if position is not None:
            check_possible(BACKGAMMON, position := position_from_json(position))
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
    """A file that cannot be used is refused, and never written over."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "answers.json"
        self.answers = self._load() if self._path.is_file() else ()

    def save(self, answers: Sequence[Answer]) -> None:
        content = {"format": FORMAT, "answers": list(map(answer_to_json, answers))}
        replace_file(self._path, json.dumps(content).encode())
        self.answers = tuple(answers)

    def _load(self) -> tuple[Answer, ...]:
        try:
            content = json.loads(self._path.read_bytes())
            if content["format"] > FORMAT:
                raise BadInput(f"it is from a newer bgref (format {content['format']})")
            return tuple(map(answer_from_json, content["answers"]))
        except (BadInput, KeyError, TypeError, ValueError, RecursionError) as error:
            why = error if isinstance(error, BadInput) else "it is damaged"
            raise BadInput(f"cannot use {self._path}: {why}; mend or delete it") from None
