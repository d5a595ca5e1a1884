"""The hall's page, in a browser."""

import pytest

from companion.web.addresses import link_with
from referee.rules.position import Side
from tests.companion.hall.conftest import box, hall, opened  # noqa: F401
from tests.companion.web.phone import control, expect, tap

pytestmark = pytest.mark.slow


def test_a_table_that_drops_out_comes_first_and_goes_back_when_it_returns(box, hall, phone):  # noqa: F811
    steady, dropping = box("<b>Ann</b>", "=1+1", length=1), box("Cy", "Di")
    served = hall(steady.watch_link, f"<i>Two {dropping.link}")
    page = phone(link_with(served.url, served.keys.table))
    titles, two = page.locator(".table h2 bdi"), page.locator(".table", has_text="Two")
    expect(page.locator(".seat bdi")).to_have_text(["<b>Ann</b>", "=1+1", "Cy", "Di"])
    dropping.switch_off()
    expect(titles).to_have_text(["<i>Two", "Table 1"])
    expect(two).to_contain_text("No contact")
    expect(two.locator(".board")).to_be_visible()
    dropping.concede(Side.LIGHT, 2)
    dropping.switch_on()
    expect(titles).to_have_text(["Table 1", "<i>Two"])
    expect(two.locator(".seat b")).to_have_text(["0", "2"])

    steady.concede(Side.LIGHT)
    with page.expect_download() as download:
        tap(page, "Result sheet")
    assert '"<b>Ann</b>","\'=1+1",0,1' in download.value.path().read_text("utf-8-sig")
    tap(page, "Link for the room")
    page.goto(page.get_by_role("textbox").input_value())
    page.reload()
    expect(page.locator(".results td")).to_have_text(["<b>Ann</b>", "0\u20131", "=1+1", "to 1"])
    expect(control(page, "Result sheet")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
