"""Typst, with our own fonts and none of the machine's."""

import unicodedata
from functools import cache
from typing import Literal

import typst

from .. import fonts


def typeset(source: str, form: Literal["png", "svg", "pdf"], scale: float = 1) -> bytes:
    compiler = typst.Compiler(source.encode(), font_paths=_fonts())
    page = compiler.compile(format=form, ppi=72 * scale)
    assert isinstance(page, bytes)
    return page


def string(text: str) -> str:
    """Inside a Typst string, nothing is markup."""
    printable = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    return '"' + printable.replace("\\", "\\\\").replace('"', '\\"') + '"'


@cache
def _fonts() -> typst.Fonts:
    paths = [fonts.LATIN.parent, fonts.CHINESE.parent]
    return typst.Fonts(include_system_fonts=False, font_paths=paths)
