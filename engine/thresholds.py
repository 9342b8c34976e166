"""Tests on numbers: score the cut between every two neighbouring values.

Sort a node's rows by value and move them one at a time from the right branch to the left.
Each move changes the term of one class only, so the cost does not grow with the classes.
Arrays here have a line per attribute. Where every line would be the same, one stands for all.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import j48
from .arrays import Bools, Floats, Ints
from .impurity import p_log_p
from .level import Level

# A row's node, value and place are packed into one integer, which sorts much faster than three.
_PLACE_BITS, _CODE_BITS = 23, 20
_SORTED_LAST = (1 << _CODE_BITS) - 1


@dataclass(frozen=True)
class Cuts:
    """The cut after each row, with each node's rows in order of value and unknowns last."""

    order: Ints
    gain: Floats
    """-inf where there is no cut: between equal values, and after the last known one."""
    left: Floats
    right: Floats

    def best(self, level: Level) -> tuple[Ints, Floats]:
        """Each node's best cut, and what must come off its gain."""
        if not level.task.algorithm.program:
            return level.runs.first_best(self.gain), np.zeros(1)
        count = level.runs.sums((self.gain > -np.inf).astype(np.int32))
        return j48.scan_runs(level.runs, self.gain), j48.threshold_penalty(count, level.weight)

    def split_info(self, at: Ints) -> Floats:
        left, right = _pick(self.left, at), _pick(self.right, at)
        return -(p_log_p(left) + p_log_p(right) + p_log_p(1 - left - right))


def score_cuts(level: Level, attributes: Ints) -> Cuts:
    impurity, nodes = level.task.impurity, level.runs
    codes = level.codes(attributes)
    order, value = _sort_by_value(level, codes)
    is_cut = np.zeros(order.shape, bool)
    is_cut[:, :-1] = value[:, :-1] != value[:, 1:]
    is_cut[:, nodes.ends] = False

    share = level.share[None] if level.rows_are_whole else level.share.take(order)
    amount = level.amount.take(order) if level.task.is_regression else share
    if codes.min() < 0:
        known = value & _SORTED_LAST != _SORTED_LAST
        is_cut[:, :-1] &= known[:, 1:]
        share, amount = share * known, amount * known

    left, right = nodes.sums_so_far(share), nodes.sums_to_come(share)
    left_terms, right_terms = _terms_either_side(level, order, amount)
    gain = impurity.purity(left, left_terms)
    gain -= nodes.spread(gain[:, nodes.ends])  # With every row on the left, nothing is split.
    gain += impurity.purity(right, right_terms)
    if program := level.task.algorithm.program:
        is_cut &= _admissible(program, level, attributes, order, left, right)
    gain[~is_cut] = -np.inf
    return Cuts(order, gain, left, right)


def _admissible(
    program: j48.ProgramRules,
    level: Level,
    attributes: Ints,
    order: Ints,
    left: Floats,
    right: Floats,
) -> Bools:
    weight, nodes = level.runs.spread(level.weight), level.runs
    least = nodes.spread(
        program.least_side(left[:, nodes.ends] * level.weight, level.task.class_count)
    )
    values = level.task.cells[attributes[:, None], level.rows.row.take(order)]
    is_apart = j48.are_far_enough_apart(values, np.roll(values, -1, axis=1))
    return is_apart & (least - np.minimum(left, right) * weight < j48.SLACK)


def midpoints(low: Floats, high: Floats) -> Floats:
    """As on paper: halfway from 42.3 to 42.4 is 42.35, where floats make it 42.349999999999994."""
    middle = np.array([float(f"{number:.15g}") for number in (low / 2 + high / 2).tolist()])
    return np.where((low <= middle) & (middle < high), middle, low)


def _sort_by_value(level: Level, codes: Ints) -> tuple[Ints, Ints]:
    """The rows in order, and a key that changes wherever their node or value does."""
    packed = np.left_shift(codes & _SORTED_LAST, _PLACE_BITS, dtype=np.int64)
    packed |= level.place << (_CODE_BITS + _PLACE_BITS) | np.arange(len(level.rows))
    packed.sort()
    return packed & ((1 << _PLACE_BITS) - 1), packed >> _PLACE_BITS


def _terms_either_side(level: Level, order: Ints, amount: Floats) -> tuple[Floats, Floats]:
    """The sum of the class terms to the left of each cut, and to its right."""
    term, nodes, classes = level.task.impurity.term, level.runs, level.class_runs
    if level.task.class_count == 1:
        return term(nodes.sums_so_far(amount)), term(nodes.sums_to_come(amount))

    by_class = np.argsort(level.classes.take(order), kind="stable")
    amount = _pick(amount, by_class[: len(amount)])
    left, right = classes.sums_so_far(amount), classes.sums_to_come(amount)
    joins, leaves = np.empty(order.shape), np.empty(order.shape)
    places = _flat(by_class, order.shape[1])
    joins.ravel()[places] = term(left) - term(left - amount)
    leaves.ravel()[places] = term(right + amount) - term(right)
    return nodes.sums_so_far(joins), nodes.sums_to_come(leaves)


def _pick(lines: NDArray[Any], places: Ints) -> NDArray[Any]:
    return lines.take(places if len(lines) == 1 else _flat(places, lines.shape[1]))


def _flat(places: Ints, width: int) -> Ints:
    return places + width * np.arange(len(places))[:, None]
