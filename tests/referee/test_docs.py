import doctest
from pathlib import Path

import referee

DOCS = Path(__file__).resolve().parents[2] / "docs"


def test_the_examples_run():
    outcome = doctest.testfile(
        str(DOCS / "reference/python.md"), module_relative=False, encoding="utf-8"
    )
    assert (outcome.failed, outcome.attempted > 10) == (0, True)


def test_every_fault_is_explained():
    page = (DOCS / "reference/judge.md").read_text(encoding="utf-8")
    assert [fault for fault in referee.Fault if f"| `{fault}` |" not in page] == []
