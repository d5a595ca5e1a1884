"""What doctor says about phones, the certificate, the engine and the room for videos."""

import shutil
import socket
import subprocess
from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import pytest

from companion.cli.doctor import network, software
from companion.cli.doctor.findings import State
from companion.settings import Settings
from companion.upload.folder import RESERVE
from companion.web import addresses, certificate


@pytest.fixture
def settings(home, monkeypatch):
    """For a phone as the camera, on two ports that are free."""
    for module in network, addresses:
        monkeypatch.setattr(module, "own_addresses", lambda: ["10.0.0.23"])
    usual = Settings()
    usual = replace(usual, camera=replace(usual.camera, source="phone"))
    tried = (replace(usual, page=replace(usual.page, port=n)) for n in range(28_080, 28_180, 2))
    return next(each for each in tried if network.phones(each)[0].state is not State.FAILED)


def test_the_address_comes_with_advice_on_firewalls_and_guest_networks(settings, monkeypatch):
    assert "--camera phone" in network.phones(Settings())[0].detail
    found, port = network.phones(settings)[0], settings.page.port
    assert f"http://10.0.0.23:{port}/" in found.detail
    assert f"ufw allow {port}:{port + 1}/tcp" in found.advice and "guest" in found.advice
    with socket.create_server(("127.0.0.1", port + 1)):
        assert "already in use" in network.phones(settings)[0].detail
    monkeypatch.setattr(network, "own_addresses", list)
    assert network.phones(settings)[0].state is State.FAILED


def test_the_certificate_is_judged_as_the_page_would_judge_it(settings, monkeypatch):
    def said():
        return network.phones(settings)[1].detail

    path, hosts = certificate.certificate_path(), addresses.hosts_of("0.0.0.0")
    assert said() == "there is none yet"
    certificate.Certificate(["10.0.0.99"])
    assert said() == "it is not for 10.0.0.23"
    certificate.Certificate(hosts)
    command = ["openssl", "x509", "-in", path, "-noout", "-fingerprint", "-sha256"]
    assert said()[-23:].replace(" ", ":") in subprocess.check_output(command, text=True)
    path.write_bytes(path.read_bytes()[:-100])
    assert said() == "it is damaged"
    monkeypatch.setattr(certificate, "LIFETIME", timedelta(days=3))
    certificate.Certificate(hosts)
    assert said().startswith("its last day is")


def test_an_engine_counts_only_if_it_answers(tmp_path, monkeypatch):
    assert software.engine().state is State.OK
    (tmp_path / "gnubg").write_text("#!/bin/sh\n")
    (tmp_path / "gnubg").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    found = software.engine()
    assert found.state is State.FAILED and "GNU Backgammon stopped" in found.detail


def test_the_room_for_a_video_is_given_in_minutes(home, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=RESERVE + 12 * 10**8))
    assert software.videos().detail == "the page can take 1,200 MB, about 10 minutes of 1080p"
