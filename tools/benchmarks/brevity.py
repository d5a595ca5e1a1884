"""How many words the first telling takes, over the illegal plays in the public test data.

python -m benchmarks.brevity [FOLDER]
"""

import argparse
import json
import statistics
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from benchmarks.plays import position_from_hex
from companion.speech import first_telling, languages
from referee import Ruling, Side, judge, position_from_json
from referee.rules.variants import variant_named


def _rows(path: Path) -> Iterator[dict[str, Any]]:
    return map(json.loads, path.read_text().splitlines())


def illegal_rulings(folder: Path) -> Iterator[Ruling]:
    """The rulings on the named verdicts in `plays/`, and on what each film's board showed."""
    for row in _rows(folder / "plays/verdicts.jsonl"):
        if row["verdict"] == "illegal":
            before, after = (position_from_hex(row[key]) for key in ("before", "after"))
            yield judge(variant_named(row["variant"]), before, Side.LIGHT, row["dice"], after)
    for film in sorted(folder.glob("films/*/")):
        start = next(_rows(film / "events.jsonl"))
        variant = variant_named(start["variant"])
        before = position_from_json(start["position"]) if "position" in start else variant.start
        for row in _rows(film / "truth.jsonl"):
            if row["verdict"] == "legal":
                before = position_from_json(row)
            elif row["verdict"] == "illegal":
                after = position_from_json(row)
                yield judge(variant, before, Side(row["player"]), row["dice"], after)


def word_counts(rulings: Iterable[Ruling], language: str) -> list[int]:
    return [len(first_telling(ruling, language).split()) for ruling in rulings]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("../shared"))
    rulings = list(illegal_rulings(parser.parse_args().folder))
    for language in languages():
        counts = word_counts(rulings, language)
        median = statistics.median(counts)
        print(f"{language}: {len(counts)} faults, median {median:g} words, most {max(counts)}")


if __name__ == "__main__":
    main()
