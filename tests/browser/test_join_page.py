import io

import zxingcpp
from conftest import LAUNCH, Server
from driving import widget
from PIL import Image
from playwright.sync_api import expect


def test_classroom_mode_says_so_and_shows_a_code_that_scans(visit, tmp_path):
    server = Server(tmp_path / "log", [*LAUNCH, "--classroom"])  # Still on loopback only.
    try:
        page = visit(at=server, color_scheme="dark")
        widget(page, "pages_menu_build").click()
        page.get_by_role("link", name="Join").click()
        expect(page.locator(".address")).to_have_text(server.url)
        (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.screenshot())))
        assert code.text == server.url
    finally:
        server.stop()
    assert "anyone on this network" in server.log.read_text()


def test_there_is_nothing_to_join_otherwise(visit):
    page = visit()
    widget(page, "pages_menu_build").click()
    expect(page.get_by_role("link", name="Practice")).to_be_visible()
    expect(page.get_by_role("link", name="Join")).to_have_count(0)
