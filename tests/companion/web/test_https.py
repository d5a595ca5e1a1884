"""HTTPS for other machines, and its certificate."""

import socket
import ssl
import stat
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509

from companion.game import Act
from companion.web import certificate, listener
from companion.web.certificate import Certificate, certificate_path
from tests.companion.web.phone import control, expect, shows, tap
from tests.companion.web.served import KEY, ServedToPhones
from tests.hardware.helpers import eventually

HOSTS = ["192.168.1.9", "box.local"]


def stored():
    return x509.load_pem_x509_certificate(certificate_path().read_bytes())


def test_over_plain_http_another_machine_can_only_watch(open_table):
    table, revision = open_table, open_table.snapshot.revision
    with table.from_afar("http", KEY) as player:
        sent_on = player.post("/api/press")
        assert KEY not in player.get("/api/links").text
    assert (sent_on.status_code, table.snapshot.revision) == (307, revision)
    assert sent_on.headers["location"] == f"https://127.0.0.1:{table.page.https_port}/api/press"
    table.ask(Act.PAIR)
    with table.from_afar("http", table.page.keys.watcher) as watcher:
        assert watcher.get("/api/state").json()["dice"] == [3, 1]
        assert watcher.post("/api/pair").status_code == 307
    with table.from_afar("https") as phone:
        assert phone.get("/api/state").status_code == 401
        assert phone.post("/api/pair").json() == {"key": KEY}
    with table.from_afar("https", KEY) as player:
        assert player.get("/api/links").json()["watch"]["link"].startswith("http://")
    assert table.http.get("/api/links").is_success  # this machine needs no HTTPS


def test_a_page_for_this_machine_alone_makes_no_certificate(table):
    assert table.page.https_port is None and not certificate_path().exists()


def test_https_is_on_the_next_port_and_a_taken_one_leaves_nothing_open():
    with socket.create_server(("0.0.0.0", 0)) as other:
        port = other.getsockname()[1] - 1
        with pytest.raises(OSError, match="in use"):
            listener.Listener(None, "0.0.0.0", port, print)
    with listener.Listener(None, "0.0.0.0", port, print) as page:
        assert page.https_port == port + 1


def test_the_certificate_is_kept_and_is_one_that_apple_takes():
    Certificate(HOSTS)
    first = stored()
    Certificate(HOSTS[1:])  # as before the network is up
    assert stored() == first and stat.S_IMODE(certificate_path().stat().st_mode) == 0o600
    assert first.not_valid_after_utc - first.not_valid_before_utc <= timedelta(days=825)
    names, usages, _ = (extension.value for extension in first.extensions)
    assert [str(name.value) for name in names] == HOSTS and list(usages) == [x509.OID_SERVER_AUTH]


def test_the_certificate_is_replaced_when_old_damaged_or_for_another_address():
    kept = Certificate(HOSTS)
    seen = [stored()]
    kept.renew(datetime.now(UTC) + timedelta(days=700))
    assert stored() == seen[0]
    kept.renew(datetime.now(UTC) + timedelta(days=780))
    seen.append(stored())
    Certificate(["10.0.0.2", "blåbær.local"])
    seen.append(stored())
    for length in 700, 10:
        certificate_path().write_bytes(certificate_path().read_bytes()[:length])
        Certificate(["10.0.0.2"])
        seen.append(stored())
    assert len(set(seen)) == 5


def test_a_home_folder_that_cannot_be_written_still_gives_https(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(certificate, "certificate_path", lambda: tmp_path / "file" / "pem")
    with ServedToPhones() as table, table.from_afar("https", KEY) as phone:
        assert phone.get("/api/state").is_success


def test_a_running_server_renews_its_certificate(monkeypatch):
    monkeypatch.setattr(listener, "RENEWAL_SECONDS", 0.05)
    with ServedToPhones() as table:
        address = "127.0.0.1", table.page.https_port
        first = ssl.get_server_certificate(address)
        monkeypatch.setattr(certificate, "RENEWAL", certificate.LIFETIME)
        eventually(lambda: ssl.get_server_certificate(address) != first)


@pytest.mark.slow
@pytest.mark.parametrize("way", ["link", "watching"])
def test_the_plain_page_explains_the_warning_and_sends_no_key(open_table, phone, way):
    url, watch_key = f"http://box.local:{open_table.page.port}/", open_table.page.keys.watcher
    page, sent = phone(f"{url}static/icon.svg", ignore_https_errors=True), []
    page.on("request", lambda one: sent.append((one.url.partition("#")[0], one.headers)))
    if way == "watching":  # a phone that was paired before there was HTTPS
        page.evaluate("key => localStorage.setItem('bgref.1.key', key)", KEY)
    page.goto(url + (f"#key={KEY}" if way == "link" else f"#watch={watch_key}"))
    if way == "watching":
        shows(page, "Light to play")
        tap(page, "Settings", "Use this phone to play")
    expect(page.get_by_text("the connection is not private")).to_be_visible()
    page.reload()
    tap(page, "Go on to the table")
    expect(control(page, "Done, roll")).to_be_visible()
    assert page.url == f"https://box.local:{open_table.page.https_port}/"
    assert {url[:5] for url, headers in sent if KEY in f"{url}{headers}"} == {"https"}
