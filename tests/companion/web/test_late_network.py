"""The page on a box that starts before its network."""

import errno
import os
import socket

import httpx
import pytest

from companion.web import listener, server
from companion.web.keys import Keys
from simulation.watched import Watched
from tests.companion.box_fixtures import *  # noqa: F403
from tests.hardware.helpers import eventually


@pytest.mark.parametrize(
    ("trouble", "appliance"), [(errno.EADDRNOTAVAIL, "0"), (errno.EADDRINUSE, "1")]
)
def test_the_page_comes_up_when_it_can_listen(monkeypatch, trouble, appliance):
    def refuse(address, family):
        attempts.append(address)
        raise OSError(trouble, os.strerror(trouble))

    attempts, said, create_server = [], [], socket.create_server
    monkeypatch.setenv("BGREF_APPLIANCE", appliance)
    monkeypatch.setattr(listener, "RETRY_SECONDS", 0.01)
    monkeypatch.setattr(socket, "create_server", refuse)
    with Watched() as rig:
        handle = rig.table.handle
        with server.PageServer(handle, Keys("key"), "127.0.0.1", 0, complain=said.append) as page:
            eventually(lambda: len(attempts) > 2)
            assert handle.pairing is None
            monkeypatch.setattr(socket, "create_server", create_server)
            eventually(lambda: len(said) == 2)
            assert httpx.get(page.url, trust_env=False, timeout=30).status_code == 200
            assert handle.pairing() == [page.url]
    assert "keeps trying" in said[0]
    assert page.url in said[1]
