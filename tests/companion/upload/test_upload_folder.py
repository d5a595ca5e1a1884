import os
import shutil
import time
from types import SimpleNamespace

import pytest

from companion.transcribe.answers import MatchDetails
from companion.upload.folder import KEPT_SECONDS, RESERVE, NoRoom, Part, Upload
from companion.upload.job import VideoJob


def begin(*names, size=10):
    parts = [Part(name, size, str(number)) for number, name in enumerate(names)]
    return Upload.begin(parts, MatchDetails(names=("Åse", "Bo"), length=7))


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        (["Kamp på Røa.MOV"], ["Kamp på Røa.MOV"]),
        (["video.mp4", "Video.MP4", "video.mp4"], ["video.mp4", "Video (2).MP4", "video (3).mp4"]),
        (["../../games.sqlite", "C:\\a\\b.mp4"], ["_.._games.sqlite", "C__a_b.mp4"]),
        (["..", "", "a\0\nb.mp4. "], ["video", "video (2)", "a  b.mp4"]),
        (["NUL.mp4", "console.mp4"], ["_NUL.mp4", "console.mp4"]),
        (["長" * 200 + ".mp4"], ["長" * 33 + ".mp4"]),
    ],
)
def test_a_file_keeps_as_much_of_its_name_as_every_system_allows(home, given, kept):
    upload = begin(*given)
    for part in range(len(given)):
        upload.append(part, b"x")
    assert [part.name for part in upload.parts] == kept
    assert {path.name for path in home.glob("uploads/*/video/*")} == set(kept)
    assert Upload.stored() == upload


def test_a_disk_that_fills_meanwhile_stops_the_upload_and_loses_none_of_it(monkeypatch):
    upload = begin("a.mp4", size=10)
    upload.append(0, b"1234")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=RESERVE + 5))
    with pytest.raises(NoRoom):
        upload.append(0, b"5")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=RESERVE + 6))
    upload.append(0, b"567890")
    assert upload.paths[0].read_bytes() == b"1234567890"


def test_an_abandoned_upload_and_the_remains_of_others_are_cleared_away(home):
    upload, job = begin("a.mp4"), VideoJob()
    upload.append(0, b"1234")
    folder, torn, own = (home / "uploads" / name for name in (upload.id, "0" * 16, "mine"))
    torn.mkdir()
    (torn / "upload.json").write_text('{"id": "00')
    own.mkdir()
    for age, left in (KEPT_SECONDS - 60, {folder, own}), (KEPT_SECONDS + 60, {own}):
        os.utime(folder, (time.time() - age,) * 2)
        job.tidy()
        assert set(folder.parent.iterdir()) == left
