"""Every test that one attribute offers at one node, with its gain."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Runs, first_best
from .categories import Tally, score_multiway, score_partings
from .conditions import Test
from .level import Level
from .table import UNKNOWN
from .thresholds import midpoints, score_cuts


@dataclass(frozen=True)
class Options:
    gains: Floats
    """On the level's scale. Empty if the attribute does not separate the rows."""
    test: Callable[[int], Test]
    is_exhaustive: bool = True

    @classmethod
    def of(cls, level: Level, attribute: int) -> "Options":
        """`level` holds a single node."""
        task, only = level.task, np.array([attribute])
        column = task.attributes[attribute]
        codes = np.sort(column.codes[level.rows.row])
        codes = codes[Runs.of(codes).starts]
        present = codes[codes != UNKNOWN]
        if present.size < 2:
            return cls(np.zeros(0), lambda _: Test(column))

        if column.is_number:
            gains, values = score_cuts(level, only).gain[0], column.values[present]
            return cls(
                gains[gains > -np.inf],
                lambda cut: Test(column, float(midpoints(values[[cut]], values[[cut + 1]])[0])),
            )

        tally = Tally.of(level, only)
        if not task.algorithm.two_way:
            groups = () if task.algorithm.empty_branches else tuple((c,) for c in present.tolist())
            test = Test(column, groups=groups, by_value=bool(groups))
            return cls(score_multiway(tally, task.impurity)[0], lambda _: test)

        (partings,) = score_partings(tally, task.impurity, task.algorithm.category_tests)

        def grouping(parting: int) -> Test:
            second = partings.second_group(np.array([0]), np.array([parting]))[0]
            return Test.grouping(column, tally.code[partings.values[0]], second.astype(int))

        has_many_classes = int(np.count_nonzero(tally.by_class.sum(axis=1))) > 2
        return cls(
            partings.gain[0], grouping, not (partings.way == "in order" and has_many_classes)
        )

    @property
    def best(self) -> int:
        return int(first_best(self.gains))
