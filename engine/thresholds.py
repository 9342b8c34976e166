"""Tests on numbers: score the cut between every two neighbouring values.

Sort a node's rows by value and move them one at a time from the right branch to the left.
Each move changes the term of one class only, so the cost does not grow with the classes.
Arrays here have a line per attribute. Where every line would be the same, one stands for all.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import j48
from .arrays import Bools, Floats, Ints, Runs, flat_places, places_by_key
from .impurity import p_log_p
from .level import Level
from .table import UNKNOWN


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


class Sweep:
    """Scores the cuts of a level's numbers."""

    def __init__(self, level: Level) -> None:
        self.level, self.task, self.nodes = level, level.task, level.runs

    def cuts(self, attributes: Ints) -> Cuts:
        level, order = self.level, self.level.ordering.by(attributes)
        places = flat_places(order, len(level.rows))
        codes = level.codes(attributes).take(places)
        is_cut = np.empty(order.shape, bool)
        np.less(codes[:, :-1], codes[:, 1:], out=is_cut[:, :-1])  # An unknown's code is lowest.
        is_cut[:, self.nodes.ends] = False

        known = codes != UNKNOWN if self.task.has_unknowns[attributes].any() else None
        if level.rows_are_whole and known is None:
            crossing = self._of_equal_rows
        else:
            crossing = Crossing(level, _only_known(level.share.take(order), known))
        if self.task.is_regression:
            gain = crossing.regression_gains(_only_known(level.amount.take(order), known))
        else:
            gain = crossing.class_gains(level.classes.take(order))
        if program := self.task.algorithm.program:
            is_cut &= _admissible(program, level, attributes, order, crossing.left, crossing.right)
        gain[~is_cut] = -np.inf
        return Cuts(order, gain, crossing.left, crossing.right)

    @cached_property
    def _of_equal_rows(self) -> "Crossing":
        """Where a node's rows all weigh the same, their order does not matter to the weights."""
        return Crossing(self.level, self.level.share[None])


class Crossing:
    """Rows of these weights, crossing one by one from the right branch to the left."""

    def __init__(self, level: Level, share: Floats) -> None:
        self.level, self.nodes, self.impurity = level, level.runs, level.task.impurity
        self.share = share
        self.left, self.right = self.nodes.either_side(share)
        self._changes: list[Floats] = []

    def regression_gains(self, amount: Floats) -> Floats:
        return self._gains(*map(self.impurity.term, self.nodes.either_side(amount)))

    def class_gains(self, classes: Ints) -> Floats:
        by_class = places_by_key(classes, self.level.task.class_count)
        self._changes = self._changes or self._term_changes(by_class[: len(self.share)], classes)
        changes = np.empty((len(self._changes), *classes.shape))
        for in_order, change in zip(changes, self._changes, strict=True):
            in_order.ravel()[by_class.ravel()] = np.broadcast_to(change, classes.shape).ravel()
        gain = self.nodes.sums_so_far(changes[0])
        if self.impurity.adds_up:
            gain += self._gains_of_no_terms
            return gain
        return self._gains(gain, self.nodes.sums_to_come(changes[1]))

    def _term_changes(self, by_class: Ints, classes: Ints) -> list[Floats]:
        """What each row adds to its class's term on the left, and takes from it on the right."""
        term, share, first = self.impurity.term, self.share.take(by_class), by_class[0]
        one_class = Runs.of(
            self.level.place[first] * self.level.task.class_count + classes[0, first]
        )
        left, right = one_class.either_side(share)
        joins, leaves = term(left) - term(left - share), term(right + share) - term(right)
        return [joins - leaves] if self.impurity.adds_up else [joins, leaves]

    @cached_property
    def _gains_of_no_terms(self) -> Floats:
        return self._gains(np.zeros(1), np.zeros(1))

    def _gains(self, left_terms: Floats, right_terms: Floats) -> Floats:
        gain = self.impurity.purity(self.left, left_terms)
        gain -= self.nodes.spread(gain[:, self.nodes.ends])  # All on the left: nothing is split.
        gain += self.impurity.purity(self.right, right_terms)
        return gain


def _only_known(values: Floats, known: Bools | None) -> Floats:
    return values if known is None else values * known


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


def _pick(lines: NDArray[Any], places: Ints) -> NDArray[Any]:
    return lines.take(places if len(lines) == 1 else flat_places(places, lines.shape[1]))
