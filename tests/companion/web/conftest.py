import shutil

import pytest

from tests.companion.runtime.conftest import home, sound_card  # noqa: F401
from tests.companion.web.served import Served, ServedToPhones

PHONE = {
    "locale": "en-GB",
    "viewport": {"width": 390, "height": 740},
    "is_mobile": True,
    "has_touch": True,
}
PATIENCE = 20_000
# Browsers trust localhost as they trust HTTPS, so the tests of HTTPS need another name for it.
OWN_NAME = "--host-resolver-rules=MAP box.local 127.0.0.1"


@pytest.fixture(autouse=True)
def no_key(monkeypatch):
    monkeypatch.delenv("BGREF_KEY", raising=False)


@pytest.fixture
def table():
    """Light is to play 3-1, and then dark 6-5."""
    with Served((6, 1), (3, 1)) as served:
        served.begin()
        yield served


@pytest.fixture
def open_table():
    """Like `table`, but it listens for other machines too."""
    with ServedToPhones((6, 1), (3, 1)) as served:
        served.begin()
        yield served


@pytest.fixture
def new_table():
    """No game yet. Light will begin, with 3-1."""
    with Served((3, 1), (3, 1)) as served:
        served.show(served.snapshot.next_start)
        yield served


@pytest.fixture
def match(new_table):
    """Ann, with light, is to play 3-1 against Bo in a match to 5."""
    new_table.act("start", terms={"names": ["Ann", "Bo"], "length": 5})
    return new_table


@pytest.fixture(scope="session")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on the PATH")
    api.expect.set_options(timeout=PATIENCE)
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[OWN_NAME])


@pytest.fixture(scope="session")
def usual_context(browser):
    """Shared, since a new context costs more than most tests do."""
    context = browser.new_context(**PHONE)
    context.new_page()  # keeps the window open
    return context


@pytest.fixture
def phone(browser, usual_context):
    """Opens an address on a new phone. A script's error or a breach of the policy fails a test."""
    pages, errors = [], []

    def note(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            errors.append(message.text)

    def open_page(url, **options):
        context = browser.new_context(**PHONE | options) if options or pages else usual_context
        page = context.new_page()
        pages.append(page)
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", note)
        page.goto(url)
        return page

    yield open_page
    for page in pages:
        if page.context is usual_context:
            page.evaluate("() => { try { localStorage.clear() } catch {} }")
            page.close()
        else:
            page.context.close()
    assert errors == []
