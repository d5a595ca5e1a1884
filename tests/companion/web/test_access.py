"""Who gets in."""

import re
import socket
import stat
from pathlib import Path

import cv2
import ifaddr
import numpy as np
import pytest
from starlette.routing import Route

from companion.game import Act
from companion.system.errors import BadInput
from companion.web import addresses
from companion.web.keys import PAIRING_SECONDS, Keys, PairingWindow, chosen_key, stored_key
from companion.web.proof import PROOF_ROUTE
from tests.companion.web.served import KEY


def every_route(table):
    """From the application's own table, so a route that is added later is tested too."""
    routes = table.page.app.routes
    assert [route.path for route in routes if not isinstance(route, Route)] == ["/static"]
    return [
        (method, re.sub(r"{\w+}", "1", route.path))
        for route in routes
        if isinstance(route, Route)
        for method in route.methods
    ]


@pytest.mark.parametrize("key", [None, "wrong", KEY[:-1], KEY.upper()])
def test_without_the_key_every_route_but_pairing_and_the_static_files_answers_401(table, key):
    revision = table.snapshot.revision
    with table.client(key) as stranger:
        statuses = {route: stranger.request(*route).status_code for route in every_route(table)}
        assert stranger.get("/static/main.js").status_code == 200
        assert stranger.get("/static/%2e%2e/keys.py").status_code == 404
        assert stranger.get("/api/state", params={"key": KEY}).status_code == 401
    assert statuses["GET", "/api/state"] == statuses["POST", "/api/press"] == 401
    assert {route: status for route, status in statuses.items() if status != 401} == {
        ("GET", "/"): 200,
        ("HEAD", "/"): 200,
        ("GET", "/static/words.json"): 200,
        ("HEAD", "/static/words.json"): 200,
        ("GET", "/static/https.json"): 200,
        ("HEAD", "/static/https.json"): 200,
        ("GET", "/overlay"): 200,
        ("HEAD", "/overlay"): 200,
        ("POST", "/api/pair"): 403,
    }
    assert table.snapshot.revision == revision


def test_the_watch_only_key_opens_what_is_played_and_nothing_else(table):
    link = table.http.get("/api/links").json()["watch"]["link"]
    allowed = set()
    with table.client(link.partition("#watch=")[2]) as watcher:
        for method, path in every_route(table):
            with watcher.stream(method, path, headers={"Connection": "close"}) as response:
                allowed |= set() if response.status_code == 403 else {path}
        assert KEY not in link + watcher.get("/api/state").text
    pages = {"/", "/overlay", "/static/words.json", "/static/https.json", PROOF_ROUTE}
    assert allowed == pages | {"/api/state", "/api/events", "/api/overlay", "/api/matches"}


def test_the_menu_says_the_address_and_lets_one_phone_in(table):
    table.ask(Act.PAIR)
    table.expect_speech(f"open 127 dot 0 dot 0 dot 1, port {table.page.port}. Then tap")
    with table.client() as phone:
        assert phone.post("/api/pair").json() == {"key": KEY}
        assert phone.post("/api/pair").json()["reason"] == "not-pairing"


def test_pairing_closes_by_itself():
    now = [0.0]
    window = PairingWindow(lambda: now[0])
    for waited, is_open in (PAIRING_SECONDS - 1, True), (PAIRING_SECONDS + 1, False):
        window.open()
        now[0] += waited
        assert window.claim() is is_open


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "rebound.example", "Origin": "http://rebound.example"},
    ],
)
def test_another_site_can_neither_pair_nor_use_up_the_pairing(table, headers):
    table.ask(Act.PAIR)
    with table.client() as phone:
        assert phone.post("/api/pair", headers=headers).json()["reason"] == "other-site"
        assert phone.post("/api/pair", headers={"Host": "raspberrypi.local:8080"}).is_success


def test_another_site_gets_no_leave_to_send_the_key(table):
    other = {"Origin": "http://other.example"}
    assert table.http.post("/api/press", headers=other).status_code == 403
    with table.client() as site:
        asking = site.options(
            "/api/press", headers=other | {"Access-Control-Request-Method": "POST"}
        )
    assert not [name for name in asking.headers if name.startswith("access-control")]


def test_every_answer_has_the_policy_and_no_cookie(table):
    for path in "/", "/static/main.js", "/api/state", "/nowhere":
        headers = table.http.get(path).headers
        policy = headers["content-security-policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy and "set-cookie" not in headers


@pytest.mark.parametrize(
    ("host", "is_home"),
    [
        *[(host, True) for host in ("192.168.1.9:8080", "[::1]:80", "localhost", "Pi.Local.:1")],
        *[(host, False) for host in ("pi.local.example", "1.2.3.4.example", "", "[")],
    ],
)
def test_names_that_no_outside_site_can_own(host, is_home):
    assert addresses.is_home_name(host) is is_home


def test_the_key_is_made_once_for_its_owner_alone(tmp_path):
    path = tmp_path / "home" / "page-key.json"
    key = stored_key(path)
    assert (stored_key(path), stat.S_IMODE(path.stat().st_mode)) == (key, 0o600)
    assert len(key) == 16 and key != stored_key(tmp_path / "other.json")
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_key_of_version_1_is_read_and_closed_to_others(tmp_path, encoding):
    path = tmp_path / "key"
    path.write_text(Path(__file__).with_name("page-key-v1.json").read_text(), encoding)
    path.chmod(0o644)
    assert (stored_key(path), stat.S_IMODE(path.stat().st_mode)) == ("a-key-of-version-1", 0o600)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"version": 2, "keys": []}', "newer"),
        *[(text, "damaged") for text in ("", "[]", '{"version": 1, "key": ""}', '{"version": 1}')],
    ],
)
def test_a_key_file_that_cannot_be_used_is_left_alone(tmp_path, content, cause):
    (tmp_path / "key").write_text(content)
    with pytest.raises(BadInput, match=cause):
        stored_key(tmp_path / "key")
    assert (tmp_path / "key").read_text() == content


def test_the_key_from_the_environment(monkeypatch):
    for given, key in (" sesame\r\n", "sesame"), ("", None), ("x", "x"):
        monkeypatch.setenv("BGREF_KEY", given)
        assert chosen_key() == key
    monkeypatch.setenv("BGREF_KEY", "nøkkel")
    with pytest.raises(BadInput, match="ASCII"):
        chosen_key()


def test_the_boxes_own_address_is_found_without_a_connection(monkeypatch):
    for name in "connect", "sendto":
        monkeypatch.setattr(socket.socket, name, lambda *_: pytest.fail("it reached out"))
    monkeypatch.setattr(socket, "gethostname", lambda: "box.example")
    *numbers, name = addresses.hosts_of("0.0.0.0")
    assert name == "box.local" and not any(map(addresses.is_loopback, numbers))
    assert addresses.hosts_of("192.168.1.9") == ["192.168.1.9"]


def test_the_home_network_comes_before_bridges_and_tunnels(monkeypatch):
    found = "127.0.0.1", "169.254.3.4", "192.168.122.1", "100.70.1.2", "10.0.0.23"
    adapters = [ifaddr.Adapter("", "", [ifaddr.IP(address, 24, "")]) for address in found]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert addresses.hosts_of("0.0.0.0")[0] == "10.0.0.23"


def test_the_terminals_qr_code_scans_and_fits_beside_the_board():
    link = addresses.link_with("http://192.168.100.100:8080/", Keys("0123456789abcdef").table)
    lines = addresses.qr_text(link)
    assert len(lines) <= 16 and len(lines[0]) <= 34
    halves = [[glyph in lit for glyph in line] for line in lines for lit in ("█▀", "█▄")]
    picture = np.kron(np.pad(np.array(halves, np.uint8), 4), np.full((8, 8), 255, np.uint8))
    assert cv2.QRCodeDetector().detectAndDecode(picture)[0] == link
