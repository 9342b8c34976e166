"""The arithmetic, worked out: in symbols, then with this node's numbers, then the result."""

from collections.abc import Iterable

from engine import Group, Trial

from ..figures import amount
from ..fonts import shorten
from ..formula import (
    Brackets,
    Formula,
    Fraction,
    Line,
    Log2,
    Number,
    Product,
    Sum,
    Symbol,
    chain,
    minus,
    plus,
)
from ..labels import branch_label
from .style import Style

_IMPURITY = {"entropy": "H", "gini": "Gini", "squared_error": "SSE"}
_GAIN = {"entropy": "Gain", "gini": "ΔGini", "squared_error": "ΔSSE"}
_GROUPS_WORKED = 3
_SUBSCRIPT_ROOM = 110


def node_working(style: Style, group: Group) -> list[Line]:
    """A node's impurity."""
    result = Number(style.figure(group.impurity), is_result=True)
    if style.task.is_regression:
        return _regression_working(style, group, result)
    share = Symbol("p", "k")
    if style.task.impurity.name == "entropy":
        symbols = Sum([(-1, Product([Symbol("Σ"), share, Log2(share)], ""))])
    else:
        symbols = minus(Number("1"), Product([Symbol("Σ"), Symbol("p", "k", "²")], ""))
    numbers = _impurity_terms(style, group)
    return chain([_impurity_of(style), symbols], [numbers, result], decimals=style.decimals)


def trial_working(style: Style, trial: Trial) -> list[Line]:
    lines = [*_unknown_working(style, trial), *_group_workings(style, trial)]
    lines += _gain_working(style, trial)
    return lines + _ratio_working(style, trial) if style.task.algorithm.by_ratio else lines


def _gain_working(style: Style, trial: Trial) -> list[Line]:
    groups = [group for group in trial.groups if group.weight]
    before = Number(style.figure(trial.known.impurity))
    impurities = [_term(style, group.impurity) for group in groups]
    terms: list[Formula]
    symbols: list[Formula] = [Symbol("Σ"), _impurity_of(style, "v")]
    known = style.words.say("known") if trial.unknown.weight else ""
    if style.task.is_regression:
        terms = list(impurities)
    else:
        symbols.insert(1, Fraction(Symbol("|D", "v", "|"), Symbol("|D", known, "|")))
        shares = [_share(group.weight, trial.known.weight) for group in groups]
        terms = [Product(pair) for pair in zip(shares, impurities, strict=True)]

    steps: list[Formula] = [
        minus(_impurity_of(style, known), Product(symbols, "")),
        minus(before, Brackets(plus(terms))),
        minus(before, Number(style.figure(trial.remainder))),
    ]
    if known and not style.task.is_regression:  # A sum of squares is smaller already.
        share = _share(trial.known.weight, trial.weight)
        factors: list[Formula] = [Symbol("F"), share, share]
        steps = [Product([f, Brackets(step)]) for f, step in zip(factors, steps, strict=True)]
    name = shorten(trial.test.column.name, 160)
    gain = Symbol(f"{_GAIN[style.task.impurity.name]}({name})")
    result = Number(style.figure(trial.gain), is_result=not style.task.algorithm.by_ratio)
    return chain([gain, steps[0]], [steps[1]], [steps[2], result], decimals=style.decimals)


def _ratio_working(style: Style, trial: Trial) -> list[Line]:
    weights = [group.weight for group in (*trial.groups, trial.unknown)]
    name, split_info = Symbol("SplitInfo"), Number(style.figure(trial.split_info))
    ratio: list[Formula] = [
        Symbol("GainRatio"),
        Fraction(Symbol("Gain"), name),
        Fraction(Number(style.figure(trial.gain)), split_info),
        Number(style.figure(trial.ratio), is_result=True),
    ]
    return [
        *chain([name, _entropy_terms(weights, trial.weight), split_info], decimals=style.decimals),
        *chain(ratio, decimals=style.decimals),
    ]


def _unknown_working(style: Style, trial: Trial) -> list[Line]:
    if not trial.unknown.weight:
        return []
    shares = [_share(group.weight, trial.known.weight) for group in trial.groups if group.weight]
    parts: list[Formula | str] = [style.words.say("a “?” row goes down as"), plus(shares, most=4)]
    if not style.task.is_regression:
        known_share = _share(trial.known.weight, trial.weight)
        parts[:0] = [style.words.say("Known share"), Symbol("F"), "=", known_share, " · "]
    return [Line(parts), *_worked_aside(style, style.words.say("known"), trial.known)]


def _group_workings(style: Style, trial: Trial) -> list[Line]:
    mixed = [(branch, group) for branch, group in enumerate(trial.groups) if group.is_mixed]
    return [
        line
        for branch, group in mixed[:_GROUPS_WORKED]
        for line in _worked_aside(style, branch_label(trial.test, branch), group)
    ]


def _worked_aside(style: Style, name: str, group: Group) -> list[Line]:
    steps = [
        _impurity_of(style, name),
        _impurity_terms(style, group),
        Number(style.figure(group.impurity)),
    ]
    return chain(steps, decimals=style.decimals, is_aside=True)


def _regression_working(style: Style, group: Group, result: Number) -> list[Line]:
    targets = [_weighted(weight, _target(target)) for target, weight in _some_rows(style, group)]
    mean = Fraction(plus(targets), Number(amount(group.weight)))
    symbols = Product([Symbol("Σ"), Brackets(minus(Symbol("y"), Symbol("ȳ")), squared=True)], "")
    return [
        *chain([Symbol("ȳ"), mean, Number(style.figure(group.mean))], decimals=style.decimals),
        *chain(
            [_impurity_of(style), symbols],
            [_squares(style, group)],
            [result],
            decimals=style.decimals,
        ),
    ]


def _squares(style: Style, group: Group) -> Formula:
    mean = _signed(amount(group.mean, style.decimals))
    squares = [
        _weighted(weight, Brackets(minus(_target(target), mean), squared=True))
        for target, weight in _some_rows(style, group)
    ]
    return plus(squares, most=3)


def _some_rows(style: Style, group: Group) -> list[tuple[float, float]]:
    """Targets and weights: more than any sum shows, ending with the last."""
    places = sorted({*range(min(8, len(group.rows))), len(group.rows) - 1})
    return [(style.task.targets[group.rows.row[at]], group.rows.weight[at]) for at in places]


def _impurity_terms(style: Style, group: Group) -> Formula:
    if style.task.is_regression:
        return _squares(style, group)
    if style.task.impurity.name == "entropy":
        return _entropy_terms(group.counts, group.weight)
    shares = [
        Brackets(_share(count, group.weight), squared=True) for count in group.counts if count
    ]
    return Sum([(1, Number("1")), *plus(shares, sign=-1).terms])


def _entropy_terms(weights: Iterable[float], total: float) -> Formula:
    shares = [_share(weight, total) for weight in weights if weight]
    return plus([Product([share, Log2(share)], "") for share in shares], sign=-1, most=4)


def _impurity_of(style: Style, subset: str = "") -> Symbol:
    return Symbol(f"{_IMPURITY[style.task.impurity.name]}(D", shorten(subset, _SUBSCRIPT_ROOM), ")")


def _share(part: float, whole: float) -> Fraction:
    return Fraction(Number(amount(part)), Number(amount(whole)))


def _term(style: Style, impurity: float) -> Number:
    return Number(style.figure(impurity) if impurity else "0")


def _target(number: float) -> Formula:
    return _signed(f"{number:.15g}")


def _signed(text: str) -> Formula:
    return Brackets(Number(text)) if text.startswith("-") else Number(text)


def _weighted(weight: float, term: Formula) -> Formula:
    return term if weight == 1 else Product([Number(amount(weight)), term])
