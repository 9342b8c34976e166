"""Everything that decided one node, worked out when someone looks at it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .arrays import TOLERANCE, Bools, Floats, Ints, Runs, first_best, ties_for_best
from .categories import Tally, score_partings
from .conditions import Test
from .groups import Group, Trial
from .level import Level
from .rows import Rows
from .scores import Scores
from .table import UNKNOWN, Column
from .thresholds import midpoints, score_cuts
from .tree import Node


@dataclass(frozen=True, eq=False)
class Candidate:
    """An attribute that can split the node. Its options are its cuts, or its groupings."""

    evidence: "Evidence"
    column: Column
    gains: Floats
    best: int
    test: Callable[[int], Test]
    competes: bool
    """False if the average-gain filter turns it away."""
    is_exhaustive: bool = True

    def trial(self, option: int) -> Trial:
        gain = max(0.0, float(self.gains[option]))
        return Trial(self.evidence.task, self.evidence.rows, self.test(option), gain)

    @cached_property
    def best_trial(self) -> Trial:
        return self.trial(self.best)

    @property
    def tied_options(self) -> int:
        return int(ties_for_best(self.gains / self.evidence.gain_unit).sum())

    def values_in_order(self) -> list[tuple[int, list[int]]]:
        """The code of each value present, with the classes of its rows."""
        rows = self.evidence.rows.row
        classes: dict[int, list[int]] = {}
        for code, label in zip(
            self.column.codes[rows], self.evidence.task.classes[rows], strict=True
        ):
            classes.setdefault(int(code), []).append(int(label))
        return [(code, sorted(classes[code])) for code in sorted(classes) if code != UNKNOWN]


class Evidence:
    def __init__(self, node: Node, rows: Rows) -> None:
        self.node = node
        self.rows = rows
        self.task = node.tree.task

    @cached_property
    def group(self) -> Group:
        return Group.of(self.task, self.rows)

    @cached_property
    def remaining(self) -> list[Column]:
        """The attributes that no test above has used up."""
        tests = (ancestor.test for ancestor in self.node.lineage[:-1])
        used_up = {test.column for test in tests if test and test.is_multiway}
        return [column for column in self.task.attributes if column not in used_up]

    @cached_property
    def candidates(self) -> list[Candidate]:
        """In column order. None at a node that became a leaf without weighing any up."""
        if not self.node.tree.nodes.candidates[self.node.id]:
            return []
        return [self._candidate(int(attribute)) for attribute in np.flatnonzero(self._separates)]

    @property
    def winner(self) -> Candidate:
        return self.tied[0]

    @cached_property
    def tied(self) -> list[Candidate]:
        """The winner, and then any that scored the same."""
        tied = ties_for_best(self._scores.merit[self._separates, 0])
        return [self.candidates[place] for place in np.flatnonzero(tied)]

    @property
    def tied_classes(self) -> Ints:
        """The majority class, and then any that weigh the same."""
        return np.flatnonzero(ties_for_best(self.node.tree.nodes.answer[self.node.id]))

    @property
    def gains_nothing(self) -> bool:
        return self.winner.best_trial.gain < TOLERANCE * self.gain_unit

    @property
    def average_gain(self) -> float:
        return max(0.0, float(self._scores.average_gain[0]) * self.gain_unit)

    @property
    def has_unknowns(self) -> bool:
        return any((column.codes[self.rows.row] == UNKNOWN).any() for column in self.remaining)

    @property
    def gain_unit(self) -> float:
        return float(self._level.gain_unit[0])

    @cached_property
    def _level(self) -> Level:
        return Level(self.task, self.rows)

    @cached_property
    def _scores(self) -> Scores:
        return Scores(self._level)

    @property
    def _separates(self) -> Bools:
        return self._scores.separates[:, 0]

    def _candidate(self, attribute: int) -> Candidate:
        column, only = self.task.attributes[attribute], np.array([attribute])
        is_exhaustive = True
        if column.is_number:
            gains, test = self._cuts(column, only)
        elif self.task.algorithm.two_way:
            gains, test, in_full = self._partings(column, only)
            is_exhaustive = in_full or int(np.count_nonzero(self.group.counts)) <= 2
        else:
            gains, test = self._scores.gain[attribute], lambda _: Test(column)
        competes = bool(self._scores.merit[attribute, 0] > -np.inf)
        best = int(first_best(gains))
        return Candidate(self, column, gains * self.gain_unit, best, test, competes, is_exhaustive)

    def _cuts(self, column: Column, only: Ints) -> tuple[Floats, Callable[[int], Test]]:
        gains = score_cuts(self._level, only).gain[0]
        codes = np.sort(column.codes[self.rows.row])
        codes = codes[Runs.of(codes).starts]
        values = column.values[codes[codes != UNKNOWN]]

        def test(cut: int) -> Test:
            return Test(column, float(midpoints(values[[cut]], values[[cut + 1]])[0]))

        return gains[gains > -np.inf], test

    def _partings(self, column: Column, only: Ints) -> tuple[Floats, Callable[[int], Test], bool]:
        tally = Tally.of(self._level, only)
        (partings,) = score_partings(tally, self.task.impurity)

        def test(parting: int) -> Test:
            second = partings.second_group(np.array([0]), np.array([parting]))[0]
            return Test.grouping(column, tally.code[partings.values[0]], second.astype(int))

        return partings.gain[0], test, partings.in_full
