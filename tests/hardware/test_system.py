import os
import signal
import socket

import pytest

from hardware.events import PartFailed
from hardware.system import Watchdog, switch_off
from tests.hardware.helpers import stand_in


def test_systemd_hears_ready_and_the_watchdog_but_no_flood(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    monkeypatch.setenv("NOTIFY_SOCKET", "notify")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("notify")
        systemd.settimeout(5)
        watchdog = Watchdog()
        for _ in range(100):
            watchdog.beat()
        watchdog.stopping()
        assert [systemd.recv(99) for _ in range(2)] == [b"READY=1\nWATCHDOG=1", b"STOPPING=1"]
    watchdog.stopping()  # nobody listens now


def test_only_a_service_restarts_itself(tmp_path, monkeypatch):
    signals = []
    monkeypatch.setattr(os, "kill", lambda pid, number: signals.append((pid, number)))
    monkeypatch.delenv("NOTIFY_SOCKET", raising=False)
    Watchdog().restart()
    assert signals == []
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "notify"))
    Watchdog().restart()
    assert signals == [(os.getpid(), signal.SIGTERM)]


def test_only_the_installed_box_switches_off_and_a_refusal_is_named(tmp_path, monkeypatch):
    stand_in(tmp_path, "systemctl", f'#!/bin/sh\necho "$@" > "{tmp_path}/called"', monkeypatch)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("BGREF_APPLIANCE", raising=False)
    assert not switch_off()
    assert not (tmp_path / "called").exists()

    monkeypatch.setenv("BGREF_APPLIANCE", "1")
    assert switch_off()
    assert "poweroff" in (tmp_path / "called").read_text()
    (tmp_path / "systemctl").write_text("#!/bin/sh\necho Access denied >&2; exit 1")
    with pytest.raises(PartFailed, match="Access denied"):
        switch_off()
