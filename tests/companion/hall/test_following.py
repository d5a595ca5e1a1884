"""The hall and its boxes: what it follows, what it keeps, and where keys go."""

import csv
import io
import os
import re
import subprocess
import sys
import time
import zipfile
from datetime import UTC, datetime, timedelta

import httpx
import pytest
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

from companion.hall.results import Results, results_folder
from companion.web import certificate, matches_route
from companion.web.addresses import link_with
from companion.web.keys import Keys
from companion.web.listener import Listener
from companion.web.proof import PROOF_ROUTE
from referee import check_match
from referee.rules.position import Side
from tests.companion.web.served import Served
from tests.hardware.helpers import eventually

FORMULA, MARKUP = "=HYPERLINK(1);+2", "../<b>Åse</b>"


def sheet_of(hall):
    text = hall.get("/api/director/results.csv").content.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def files_of(hall):
    archive = zipfile.ZipFile(io.BytesIO(hall.get("/api/director/matches.zip").content))
    return {name: archive.read(name) for name in archive.namelist()}


def test_results_outlast_the_box_and_the_hall_and_names_stay_text(box, hall):
    gone, staying = box(FORMULA, MARKUP, length=1), box("Cy", "Di", host="0.0.0.0")
    first = hall(f"@One/.. {gone.watch_link}", staying.link)
    first.expect("playing", "playing")
    gone.play()
    gone.concede(Side.DARK)
    eventually(lambda: [each["status"] for each in first.items("result")] == ["finished"])
    gone.switch_off()
    first.expect("switched-off", "playing")
    first.__exit__()

    again = hall(f"@One/.. {gone.watch_link}", staying.link)
    again.expect("offline", "playing")
    for _ in range(3):
        staying.play()
    won, unfinished = sorted(sheet_of(again), key=lambda row: row["Status"])
    assert [won[key] for key in ("Table", "Player 1", "Player 2", "Score 1", "Winner")] == [
        *("'@One/", "'=HYPERLINK(1);'+2", MARKUP, "1", "'=HYPERLINK(1);'+2")
    ]
    assert (unfinished["Status"], unfinished["Winner"]) == ("playing", "")
    files = files_of(again)
    assert re.fullmatch(r"00\d-One-HYPERLINK-1-2-b-Åse-b-[\d-]+\.mat", won["File"])
    assert check_match(files[won["File"]]).record.score == (1, 0)
    assert len(check_match(files[unfinished["File"]]).record.games[0].entries) >= 3
    gone.switch_on()
    again.expect("finished", "playing")
    assert len(sheet_of(again)) == 2


def test_the_room_gets_no_key_address_or_download(box, hall):
    table = box("Ann", "Bo")
    table.play()
    room = hall(table.link)
    room.expect("playing")
    seen = room.get("/api/state", room.keys.watcher).text
    everything = seen + room.get("/api/state").text + room.get("/api/links").text + str(room.told)
    assert "Ann" in seen and str(table.port) not in seen
    assert table.keys.table not in everything and table.keys.watcher not in everything
    for path in "/api/director/results.csv", "/api/director/matches.zip", "/api/links":
        assert room.get(path, room.keys.watcher).status_code == 403
    for key in "wrong", table.keys.table, table.keys.watcher:
        assert room.get("/api/state", key).status_code == 401


def test_only_the_director_learns_of_a_slip_in_a_record_only_match(hall):
    with Served((3, 1), (3, 1)) as table:
        table.show(table.snapshot.next_start)
        table.act("start", terms={"names": ["Ann", "Bo"], "length": 5, "record_only": True})
        directed = hall(table.page.link)
        players = hall(link_with(table.page.url, table.page.keys.for_players))
        table.wait_a_moment()
        table.slip()
        directed.expect("warned")
        assert directed.items("table", directed.keys.watcher)[0]["status"] == "playing"
        eventually(lambda: players.items("table")[0]["lacks"] == "warnings")
        assert [len(files_of(each)) for each in (directed, players)] == [1, 0]


@pytest.mark.parametrize("change", [{}, {"certificate": None}, {"signature": "0"}], ids=str)
def test_a_tables_key_goes_to_nobody_but_its_box(box, hall, opened, monkeypatch, tmp_path, change):
    """The impostor passes the question on to the real box, and has a certificate of its own."""
    table, heard = box("Ann", "Bo", host="0.0.0.0"), []

    async def answer(request):
        heard.append(f"{request.url} {request.headers}")
        async with httpx.AsyncClient(trust_env=False, verify=False) as client:
            url = f"http://127.0.0.1:{table.port}{PROOF_ROUTE}?{request.url.query}"
            proof = (await client.get(url)).json()
        return JSONResponse(proof | {"port": impostor.https_port} | change)

    monkeypatch.setenv("BGREF_HOME", str(tmp_path / "impostor"))
    app = Starlette(routes=[Route("/{path:path}", answer)])
    impostor = opened.enter_context(Listener(app, "0.0.0.0", 0, print))
    fooled = hall(f"http://127.0.0.1:{impostor.port}/#key={table.keys.table}")
    fooled.expect("unknown" if change else "offline")
    assert heard and all(PROOF_ROUTE in each and "authorization" not in each for each in heard)
    assert table.keys.table not in str(heard)


def test_a_wrong_key_is_named_and_a_wrongly_dated_certificate_is_no_obstacle(
    box, hall, monkeypatch
):
    make = certificate.Certificate.renew
    long_ago = datetime(2020, 1, 1, tzinfo=UTC)
    monkeypatch.setattr(certificate.Certificate, "renew", lambda self, now: make(self, long_ago))
    table = box("Ann", "Bo", host="0.0.0.0")
    secure = f"https://127.0.0.1:{table.page.https_port}/#watch={table.keys.watcher}"
    wrong = f"http://localhost:{table.port}/#key=old"
    hall(table.link, secure, wrong).expect("playing", "playing", "refused")


def test_an_old_match_is_listed_only_if_it_goes_on(box, monkeypatch):
    table = box("Ann", "Bo")
    table.play()
    table.start(("Wrong", "Names"))
    table.start(("Cy", "Di"))
    table.play()

    def listed(**query):
        headers = {"Authorization": f"Bearer {table.keys.watcher}"}
        url = f"{table.page.url}api/matches"
        found = httpx.get(url, params=query, headers=headers, trust_env=False, verify=False).json()
        return [(match["names"][0], match["status"]) for match in found["matches"]]

    assert listed() == [("Cy", "playing"), ("Ann", "stopped")]
    monkeypatch.setattr(matches_route, "EVENING", timedelta(hours=-1))
    assert (listed(), listed(latest=True)) == ([], [("Cy", "playing")])


def test_an_evening_goes_on_past_midnight_and_the_next_one_starts_afresh(home):
    (home / "hall/2025-03-09").mkdir(parents=True)
    (damaged := home / "hall/2025-03-09/0123456789abcdef.json").write_text("{")
    told = []
    assert Results(results_folder(None), told.append).all == [] and str(damaged) in told[0]
    os.utime(damaged, (0, time.time() - 13 * 3600))
    assert results_folder(None).name == time.strftime("%Y-%m-%d")
    assert results_folder("../Spring Open") == home / "hall/spring-open"


def test_results_that_cannot_be_written_are_still_given_and_the_director_is_told(
    box, hall, tmp_path
):
    (tmp_path / "results").write_text("a file is in the way")
    table = box("Ann", "Bo")
    table.play()
    failing = hall(table.link)
    eventually(lambda: failing.items("hall")[0]["is_unsaved"])
    (tmp_path / "results").unlink()
    assert len(sheet_of(failing)) == 1 and not failing.items("hall")[0]["is_unsaved"]


@pytest.mark.slow
def test_the_command_listens_on_this_machine_with_a_key_of_its_own_and_logs_none(box):
    table = box("Ann", "Bo")
    command = [sys.executable, "-m", "companion", "hall", table.link, "--port", "0"]
    environment = os.environ | {"BGREF_KEY": table.keys.table}
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as running:
        log = ""
        while "is in contact" not in log:
            log += (line := running.stderr.readline())
            assert line, log
        with open(re.search(r"are in (.*)\)", log)[1]) as file:  # noqa: PTH123
            directors, rooms = file.read().split()
        running.terminate()
        assert running.wait() == 0
    key = directors.partition("#key=")[2]
    assert directors.startswith("http://127.0.0.1:") and rooms.endswith(Keys(key).watcher)
    assert key != table.keys.table
    assert not [each for each in (key, table.keys.table, table.keys.watcher) if each in log]
