"""A frame's blocks as HTML. Every piece of text passes through `escape` here."""

from html import escape

from ..fonts import shorten, text_width
from ..formula import Brackets, Formula, Fraction, Line, Log2, Number, Product, Sum, Symbol
from ..frame import CodeBlock, Heading, Option, OptionsBlock, Row, RowsBlock, ScoresBlock
from ..labels import cell_text, heading_lines
from ..marks import COLOUR_COUNT, inline_mark
from ..words import Rich, Strong, Words

_PLOT_WIDTH = 560
_LEGEND_LENGTH = 5
_MARKS_PER_VALUE = 3


def tag(name: str, content: str, classes: str = "", /, **attributes: object) -> str:
    """`content` is markup already."""
    attributes = {"class": classes, **attributes}
    written = "".join(
        f' {key.replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
        if value != ""
    )
    return f"<{name}{written}>{content}</{name}>"


def sentence(pieces: Rich) -> str:
    return "".join(tag("b", escape(p)) if isinstance(p, Strong) else escape(p) for p in pieces)


def context(parts: list[str]) -> str:
    return escape("  ·  ".join(parts))


def legend(classes: list[str]) -> str:
    shown = enumerate(classes[:_LEGEND_LENGTH])
    entries = [tag("span", inline_mark(label) + escape(cell_text(name))) for label, name in shown]
    return "".join(entries) + "⋯" * (len(classes) > _LEGEND_LENGTH)


def rows(block: RowsBlock) -> str:
    head = "".join(
        tag(
            "th",
            "<wbr>".join(tag("span", escape(line)) for line in heading_lines(h.text)),
            h.role,
            title=h.text,
        )
        for h in block.headings
    )
    bodies = []
    for group in block.groups:
        lines = [_row(block.headings, row) for row in group.rows]
        if group.more:
            lines.append(
                tag("tr", tag("td", escape(group.more), "more", colspan=len(block.headings)))
            )
        bodies.append(tag("tbody", "".join(lines)))
    return tag("table", tag("thead", tag("tr", head)) + "".join(bodies)) + _notes([block.note])


def _row(headings: list[Heading], row: Row) -> str:
    cells = []
    for heading, text in zip(headings, row.cells, strict=True):
        short, style = cell_text(text), "" if heading.role == "plain" else heading.role
        content, title = escape(short), text * (short != text)
        if heading.role == "target" and row.label is not None:
            content = inline_mark(row.label) + tag("span", content, f"k{row.label % COLOUR_COUNT}")
        cells.append(tag("td", content, style, title=title))
    return tag("tr", "".join(cells))


def options(block: OptionsBlock, words: Words) -> str:
    def stepper(sign: str, number: int, label: str) -> str:
        state = {"data_option": number} if 0 <= number < block.count else {"disabled": "disabled"}
        return tag("button", sign, "nudge", aria_label=label, title=label, **state)

    caption = tag("span", escape(block.title))
    if block.count > 1:
        caption += stepper("‹", block.shown - 1, words.say("Previous option"))
        caption += stepper("›", block.shown + 1, words.say("Next option"))
    return tag("div", caption, "caption") + (_cuts(block) if block.are_cuts else _groupings(block))


def _cuts(block: OptionsBlock) -> str:
    slot = _PLOT_WIDTH / (len(block.options) + 1)
    is_roomy = all(text_width(max(o.label, o.score, key=len)) + 3 < slot for o in block.options)
    bars = "".join(
        _pickable(
            block,
            option,
            tag("span", escape(option.score), "score")
            + tag("i", "", style=f"--height:{option.height:.3f}")
            + tag("span", escape(option.label), "cut"),
        )
        for option in block.options
    )
    plot = tag("div", bars, "bars", style=f"--count:{len(block.options)}")
    widest = max((text_width(text) for text, _ in block.values), default=0)
    if block.values and widest + 3 < 2 * slot:
        values = "".join(
            tag("span", tag("span", _marks(labels), "marks") + tag("span", escape(text)))
            for text, labels in block.values
        )
        plot += tag("div", values, "values" + " staggered" * (widest + 3 > slot))
    elif block.count > len(block.options):
        plot += tag(
            "input",
            "",
            type="range",
            min=0,
            max=block.count - 1,
            value=block.shown,
            aria_label=block.title,
        )
    return tag("div", plot, "plot" + " roomy" * is_roomy)


def _marks(labels: list[int]) -> str:
    shown = labels if len(labels) <= _MARKS_PER_VALUE else sorted(set(labels))[:_MARKS_PER_VALUE]
    return "".join(map(inline_mark, shown))


def _groupings(block: OptionsBlock) -> str:
    chips = (_pickable(block, o, f"{escape(o.label)} {tag('b', o.score)}") for o in block.options)
    return tag("div", "".join(chips), "groupings")


def _pickable(block: OptionsBlock, option: Option, content: str) -> str:
    style = "shown" * (option.number == block.shown) + " best" * (option.number == block.best)
    return tag(
        "button", content, style, data_option=option.number, title=f"{option.label}: {option.score}"
    )


def scores(block: ScoresBlock) -> str:
    *workings, merit = block.headings
    head = "<td></td>" + "".join(tag("th", escape(text)) for text in workings)
    lines = [tag("tr", head + tag("th", escape(merit), "merit", colspan=2))]
    for score in block.scores:
        *figures, last = score.figures or [""] * len(workings) + ["·"]
        bar = tag("i", "", style=f"width:{min(1, score.bar):.1%}") if score.figures else ""
        cells = [
            tag("td", escape(shorten(score.name, 210)), "name", title=score.name),
            *(tag("td", figure, "working") for figure in figures),
            tag("td", last, "merit"),
            tag("td", bar, "bar"),
        ]
        lines.append(tag("tr", "".join(cells), score.state))
    return tag("table", "".join(lines)) + _notes(block.notes)


def about(lines: tuple[str, ...]) -> str:
    return tag("div", "".join(tag("p", escape(line)) for line in lines), "about") if lines else ""


def code(block: CodeBlock) -> str:
    lines = "".join(
        tag("li", escape(line), "indented" * indent + " now" * (number == block.current))
        for number, (indent, line) in enumerate(block.lines)
    )
    variables = (
        tag("p", f"{tag('b', escape(name))} = {escape(value)}") for name, value in block.variables
    )
    return tag("ol", lines) + "".join(variables)


def _notes(notes: list[str]) -> str:
    return tag("p", escape(" ".join(notes)), "note") if any(notes) else ""


def formula(lines: list[Line]) -> str:
    return "".join(map(_line, lines))


def _line(line: Line) -> str:
    parts = [escape(part) if isinstance(part, str) else _math(part) for part in line.parts]
    if len(parts) > 1 and isinstance(line.parts[-1], Number):  # Never "=" alone at a line's end.
        parts[-2:] = [tag("span", " ".join(parts[-2:]), "term")]
    looks = "line" + " continues" * line.continues + " aside" * line.is_aside
    return tag("div", " ".join(parts), looks)


def _math(formula: Formula) -> str:
    match formula:
        case Symbol(text, subscript, after):
            return (
                escape(text) + (tag("sub", escape(subscript)) if subscript else "") + escape(after)
            )
        case Number(text, is_result):
            return tag("b", text.replace("-", "−")) if is_result else text.replace("-", "−")
        case Fraction(top, bottom):
            slash = tag("span", "/", "slash")  # For screen readers, and for copying.
            return tag(
                "span", tag("span", _math(top)) + slash + tag("span", _math(bottom)), "fraction"
            )
        case Sum(terms):
            written = " ".join(f"{'+' if sign > 0 else '−'} {_math(term)}" for sign, term in terms)
            return written.removeprefix("+ ")
        case Product(factors, sign):
            product = (f" {sign} " if sign else " ").join(map(_math, factors))
            return product if isinstance(factors[-1], Brackets) else tag("span", product, "term")
        case Brackets(inner, squared):
            return tag("span", f"({_math(inner)})²", "term") if squared else f"({_math(inner)})"
        case Log2(inner):
            return f"log₂ {_math(inner)}"
