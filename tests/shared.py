"""The public test data, which lives beside the checkout and not in it."""

import os
from pathlib import Path

import pytest

SHARED = Path(os.environ.get("BGREF_SHARED", Path(__file__).resolve().parents[2] / "shared"))

needs_shared = pytest.mark.skipif(
    not (SHARED / "score").is_dir(),
    reason="the public test data is not in ../shared (or BGREF_SHARED)",
)
