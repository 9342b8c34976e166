"""Run by .ci/run, with TREESTEPS_VENV naming a clean environment that has the wheel alone."""

import os
import subprocess
from pathlib import Path

from conftest import Server
from driving import block, download
from playwright.sync_api import expect

VENV = Path(os.environ["TREESTEPS_VENV"])
NOTEBOOK = """
from importlib.metadata import files
from importlib.util import find_spec
from treesteps.engine import grow, read_table

table = read_table(b"sky,walk\\nsun,yes\\nrain,no", "walks.csv")
assert grow(table, "walk").predict(table) == ["yes", "no"]
tops = {file.parts[0] for file in files("treesteps")} - {".."}
assert {top for top in tops if not top.endswith(".dist-info")} == {"treesteps"}, tops
assert not find_spec("engine") and not find_spec("pages")
"""


def test_the_engine_in_a_notebook(tmp_path):
    assert subprocess.call([VENV / "bin/python", "-c", NOTEBOOK], cwd=tmp_path) == 0


def test_the_command_from_a_folder_with_clashing_names(visit, tmp_path):
    for name in ("app", "engine", "pages"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit")
    server = Server(tmp_path / "log", [VENV / "bin/treesteps"], folder=tmp_path)
    try:
        page = visit("/?example=watermelon_2&lang=zh&step=root-compare", at=server)
        expect(block(page, "sentence")).to_contain_text("信息增益")
        chosen = page.get_by_role("radio", name="ID3")
        expect(chosen).to_have_css("color", "rgb(106, 61, 154)")
        assert download(page, "export_menu", "export_png").startswith(b"\x89PNG")
        page = visit("/practice?exercise=417", at=server)
        expect(page.get_by_test_id("practice")).to_contain_text("Exercise 417")
    finally:
        server.stop()
    assert "Traceback" not in server.log.read_text()
