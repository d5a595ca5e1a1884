"""Restores the files beside the games: the board, the settings, the quiz, answers about videos."""

import contextlib
import itertools
import json
from collections.abc import Callable
from pathlib import Path

from companion.storage.backup.archive import ANSWERS, QUIZ
from companion.storage.codec import UNREADABLE, Json
from companion.system.files import write_atomically

_SAME_MOMENT = 1.0  # seconds; two answers closer than this are about the same line


def restore_file(present: Path, restored: bytes) -> Path | None:
    """Merges or replaces a file. Answers where the present one went, if it had to make way."""
    aside = None
    if present.exists() and (ours := present.read_bytes()) != restored:
        if (merge := _MERGES.get(present.name)) and (merged := _merged(merge, ours, restored)):
            restored = merged
        else:
            stems = (f"{present.stem}.before-restore-{n}" for n in itertools.count(1))
            aside = next(path for path in map(present.with_stem, stems) if not path.exists())
            write_atomically(aside, ours)
    write_atomically(present, restored)
    return aside


def _merged(merge: Callable[[Json, Json], Json], ours: bytes, theirs: bytes) -> bytes | None:
    """None if our copy is damaged. If theirs is, or is of another format, ours stays as it is."""
    try:
        merge(content := json.loads(ours), content)
    except UNREADABLE:
        return None
    with contextlib.suppress(*UNREADABLE):
        if (other := json.loads(theirs))["format"] == content["format"]:
            return json.dumps(other | content | merge(content, other)).encode()
    return ours


def _later_quiz_results(ours: Json, theirs: Json) -> Json:
    results = [*theirs["questions"].items(), *ours["questions"].items()]
    return {"questions": dict(sorted(results, key=lambda result: result[1]["t"]))}


def _all_answers(ours: Json, theirs: Json) -> Json:
    times = [answer["t"] for answer in ours["answers"]]
    added = [a for a in theirs["answers"] if all(abs(a["t"] - t) > _SAME_MOMENT for t in times)]
    return {"answers": [*added, *ours["answers"]]}


_MERGES = {QUIZ: _later_quiz_results, ANSWERS: _all_answers}
