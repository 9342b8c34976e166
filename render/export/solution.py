"""A worked solution as a PDF: the table, each step's arithmetic, the tree and the rules."""

from collections.abc import Sequence

from .. import fonts
from ..formula import Brackets, Formula, Fraction, Line, Log2, Number, Product, Sum, Symbol
from ..frame import Frame
from ..tree.picture import Picture
from ..words import Strong, Words
from .images import drawing
from .plain import Grid, rows_grid, scores_grid
from .typesetting import string, typeset

# Formulas are set as running text, with boxes for fractions, so a long one wraps.
_PREAMBLE = f"""
#set page(paper: "a4", margin: 2cm, numbering: "1")
#set text(font: ({fonts.FAMILIES}), size: 10.5pt)
#set table(stroke: (_, y) => (bottom: if y == 0 {{ 0.6pt }}), inset: (x: 5pt, y: 3pt))
#show heading: set text(fill: rgb("#6a3d9a"))
#let over(a, b) = box(baseline: 32%, text(0.9em, grid(
  align: center, inset: (x: 1pt, y: 2pt), grid.cell(stroke: (bottom: 0.5pt), a), b)))
"""
_TEXT_WIDTH, _TEXT_HEIGHT = 480, 640


def solution(
    title: str,
    frames: Sequence[Frame],
    tree: Picture,
    rules: list[str],
    words: Words,
    left_out: str = "",
) -> bytes:
    parts = [_PREAMBLE, f"#heading({string(title)})", *map(_paragraph, frames[0].about[2:])]
    place = None
    for frame in frames:
        if is_new := frame.context[:2] != place:
            place = frame.context[:2]
            parts.append(f"#heading(level: 2, {string(' · '.join(place))})")
        if is_new != (frame.name == "end") or frame.listing or frame.name.endswith("-check"):
            parts.append(_table(rows_grid(frame)))
        sentence = (
            f"#strong({string(p)})" if isinstance(p, Strong) else _say(p) for p in frame.sentence
        )
        parts.append(f"#block(sticky: {str(bool(frame.formula)).lower()})[{''.join(sentence)}]")
        # A leaf's frame repeats the arithmetic of the rows just before it.
        if frame.formula and not frame.name.endswith("-leaf"):
            parts.append(_working(frame.formula))
        if frame.scores and all(s.state != "current" for s in frame.scores.scores):
            is_repeat = frame.name.endswith("-split") and not frame.formula
            parts += [] if is_repeat else [_table(scores_grid(frame))]
    svg, width, height = drawing(tree)
    scale = min(0.75, _TEXT_WIDTH / width, _TEXT_HEIGHT / height)
    parts += [
        _paragraph(left_out),
        f"#heading(level: 2, {string(words.say('The finished tree'))})",
        f"#align(center, image(bytes({string(svg)}), width: {scale * width:.1f}pt))",
        f"#heading(level: 2, {string(words.say('Rules'))})",
        f"#enum({', '.join(map(string, rules))})",
    ]
    return typeset("\n\n".join(parts), "pdf")


def _say(text: str) -> str:
    return f"#{string(text)};"


def _paragraph(text: str) -> str:
    return _say(text) if text else ""


def _table(grid: Grid) -> str:
    if not grid:
        return ""
    count = len(grid[0])
    header = ", ".join(f"strong({string(text)})" for text in grid[0])
    cells = (
        f"table.cell(colspan: {count // len(line)}, {string(text)})"
        for line in grid[1:]
        for text in line
    )
    return f"#pad(left: 1.2em, table(columns: {count}, table.header({header}), {', '.join(cells)}))"


def _working(lines: list[Line]) -> str:
    def written(line: Line) -> str:
        parts = (_say(part) if isinstance(part, str) else _math(part) for part in line.parts)
        return "#h(1.5em);" * line.continues + " ".join(parts)

    body = "#linebreak();".join(map(written, lines))
    return f"#block(breakable: false, inset: (left: 1.2em), par(leading: 0.55em)[{body}])"


def _math(formula: Formula) -> str:
    match formula:
        case Symbol(text, subscript, after):
            below = f"#sub(typographic: false, {string(subscript)});" if subscript else ""
            return _say(text) + below + _say(after)
        case Number(text, is_result):
            return f"#{'strong' * is_result}({string(text.replace('-', '−'))});"
        case Fraction(top, bottom):
            return f"#over([{_math(top)}], [{_math(bottom)}]);"
        case Sum(terms):
            signed = [_say("+ " if sign > 0 else "− ") + _math(term) for sign, term in terms]
            return " ".join(signed).removeprefix(_say("+ "))
        case Product(factors, sign):
            return _say(f" {sign} " if sign else " ").join(map(_math, factors))
        case Brackets(inner, squared):
            return _say("(") + _math(inner) + _say(")²" if squared else ")")
        case Log2(inner):
            return _say("log₂\u00a0") + _math(inner)
