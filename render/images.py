"""A picture of a tree as a PNG or SVG file that needs no fonts where it is opened."""

import base64
import math
import re
from functools import cache
from pathlib import Path
from typing import Literal

import typst

from . import fonts
from .marks import mark
from .tree.drawing import shapes, text
from .tree.picture import MARK_WIDTH, Picture

_MARGIN, _LEGEND_LINE = 16, 24
_SHARPNESS = 3
"""Pixels for each unit of the drawing."""
_MOST_PIXELS, _LONGEST_SIDE = 30_000_000, 30_000
_PAGE = """
#set page(width: auto, height: auto, margin: 0pt, fill: white)
#image(bytes(({data})), width: {width}pt)
"""


def image(picture: Picture, form: Literal["png", "svg"]) -> bytes:
    svg, width, height = drawing(picture)
    if form == "png":
        most = math.sqrt(_MOST_PIXELS / (width * height)), _LONGEST_SIDE / max(width, height)
        return _typeset(svg.encode(), width, "png", min(_SHARPNESS, *most))
    # Typst passes an SVG through with its text as text, but turns a PDF's text into outlines.
    page = _typeset(_typeset(svg.encode(), width, "pdf"), width, "svg")
    (outlined,) = re.findall(rb'"data:image/svg\+xml;base64,([^"]+)"', page)
    return base64.b64decode(outlined)


def _typeset(
    data: bytes, width: int, form: Literal["png", "svg", "pdf"], scale: float = 1
) -> bytes:
    """Written as a list of numbers, nothing in the image can be taken for Typst code."""
    source = _PAGE.format(data=",".join(map(str, data)), width=width).encode()
    page = typst.Compiler(source, font_paths=_fonts()).compile(format=form, ppi=72 * scale)
    assert isinstance(page, bytes)
    return page


def drawing(picture: Picture) -> tuple[str, int, int]:
    """SVG with its text still as text, and its width and height."""
    left, top, right, bottom = picture.bounds
    parts = shapes(picture)
    x, y, limit = left, bottom + 32, max(right, left + 400)
    for label, name in enumerate(picture.legend):
        span = MARK_WIDTH + 3 + fonts.text_width(name)
        if x > left and x + span > limit:
            x, y = left, y + _LEGEND_LINE
        parts += [mark(label, x + 6, y - 5.5), text(name, x + MARK_WIDTH + 3, y, "count")]
        right, bottom, x = max(right, x + span), y, x + span + 18
    width, height = math.ceil(right - left) + 2 * _MARGIN, math.ceil(bottom - top) + 2 * _MARGIN
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="ts" width="{width}" height="{height}" '
        f'viewBox="{left - _MARGIN:.1f} {top - _MARGIN:.1f} {width} {height}" xml:space="preserve">'
        f"<style>{_stylesheet()}</style>{''.join(parts)}</svg>"
    )
    return svg, width, height


@cache
def _fonts() -> typst.Fonts:
    paths = [fonts.LATIN.parent, fonts.CHINESE.parent]
    return typst.Fonts(include_system_fonts=False, font_paths=paths)


@cache
def _stylesheet() -> str:
    folder = Path(__file__).parent / "tree"
    light, _, _ = (folder / "palette.css").read_text("utf-8").partition("}")
    colours = dict(re.findall(r"(--\w+): (#\w+)", light))
    rules = re.sub(
        r"var\((--\w+)\)", lambda m: colours[m[1]], (folder / "tree.css").read_text("utf-8")
    )
    return f"text {{ font-family: {fonts.FAMILIES}; }}\n{rules}"
