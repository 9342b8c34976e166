"""Score every attribute's best test at every node of a level, and choose the winners."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import j48
from .arrays import TOLERANCE, Bools, Floats, Ints, Runs, count_up, first_best
from .categories import Tally, score_multiway, score_partings
from .level import Level
from .rows import Groupings
from .thresholds import Sweep, midpoints

_CELLS_PER_BATCH = 1 << 17
"""Small levels score many attributes per NumPy call; large ones stay within the CPU's cache."""


class Scores:
    """Arrays are attribute by node."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.algorithm = level.task.algorithm
        shape = (len(level.task.attributes), level.nodes.size)
        self.gain = np.full(shape, -np.inf)
        """-inf where the attribute does not separate the node's rows."""
        self.split_info = np.ones(shape)
        self.branches = np.full(shape, 2)
        self._around_cut = np.zeros((2, *shape), np.int32)
        self._sides: list[tuple[Ints, Ints, Tally, Ints]] = []

        sweep = Sweep(level)
        for batch in self._batches(level.task.is_number):
            self._score_numbers(sweep, batch)
        for batch in self._batches(~level.task.is_number):
            self._score_categories(batch)

    @cached_property
    def separates(self) -> Bools:
        return self.gain > -np.inf

    @cached_property
    def average_gain(self) -> Floats:
        """Infinite where there is nothing to average, so that no attribute reaches it."""
        counted = self.separates & self.counts_towards_average[:, None]
        total, count = self.gain.sum(axis=0, where=counted), counted.sum(axis=0)
        return np.where(count, total / np.maximum(count, 1), np.inf)

    @cached_property
    def counts_towards_average(self) -> Bools:
        task = self.level.task
        if not self.algorithm.program:
            return np.ones(len(task.attributes), bool)
        value_counts = np.array([column.values.size for column in task.attributes])
        return j48.counts_towards_average(value_counts, task.is_number, task.rows_given)

    @cached_property
    def merit(self) -> Floats:
        """What the attributes are ranked by; -inf for those that do not compete."""
        merit = self.gain
        if self.algorithm.by_ratio:
            merit = merit / np.maximum(self.split_info, TOLERANCE)
        if self.algorithm.average_gain_filter:
            leeway = 0.001 if self.algorithm.program else TOLERANCE
            merit = np.where(self.gain >= self.average_gain - leeway, merit, -np.inf)
        return merit

    @cached_property
    def winner(self) -> Ints:
        if not self.algorithm.program:
            return first_best(self.merit, axis=0)
        attributes = Runs(np.zeros(1, int), len(self.merit))
        return j48.scan_runs(attributes, np.ascontiguousarray(self.merit.T))[:, 0]

    @property
    def has_winner(self) -> Bools:
        return self.of_winners(self.merit) > (j48.SLACK if self.algorithm.program else -np.inf)

    def of_winners(self, scores: NDArray[Any]) -> NDArray[Any]:
        return scores[self.winner, np.arange(self.winner.size)]

    def thresholds(self, places: Ints) -> Floats:
        """The winners' thresholds at these nodes, where a number won."""
        winner = self.winner[places]
        low, high = self.level.task.cells[winner, self._around_cut[:, winner, places]]
        middles, columns = midpoints(low, high), self.level.task.attributes
        if not self.algorithm.program:
            return middles
        return np.array(
            [j48.snapped(m, columns[a].values) for m, a in zip(middles, winner, strict=True)]
        )

    def groupings(self, splits: Bools) -> Groupings:
        """The winners' groups of values, at the nodes that split."""
        parts = []
        for attribute, place, tally, branch in self._sides:
            won = splits[place] & (self.winner[place] == attribute)
            values = np.flatnonzero(tally.runs.spread(won))
            nodes = np.repeat(self.level.nodes[place[won]], tally.runs.lengths[won])
            parts.append(Groupings(nodes, tally.code[values], branch[values]))
        return Groupings.join(parts)

    def _batches(self, wanted: Bools) -> Iterator[Ints]:
        attributes = np.flatnonzero(wanted)
        size = max(1, _CELLS_PER_BATCH // len(self.level.rows))
        return (attributes[start : start + size] for start in range(0, attributes.size, size))

    def _score_numbers(self, sweep: Sweep, batch: Ints) -> None:
        cuts = sweep.cuts(batch)
        (best, penalty), line = cuts.best(self.level), np.arange(batch.size)[:, None]
        gain = cuts.gain[line, best] - penalty
        self.gain[batch] = (
            np.where(gain < j48.SLACK, -np.inf, gain) if self.algorithm.program else gain
        )
        if self.algorithm.by_ratio:
            self.split_info[batch] = cuts.split_info(best)
        around = np.array([best, np.minimum(best + 1, self.level.runs.ends)])
        self._around_cut[:, batch] = self.level.rows.row[cuts.order[line, around]]

    def _score_categories(self, batch: Ints) -> None:
        tally, impurity = Tally.of(self.level, batch), self.level.task.impurity
        if tally.pairs.size == 0:
            return
        attribute, place = np.divmod(tally.pairs, self.level.nodes.size)
        attribute = batch[attribute]
        if not self.algorithm.two_way:
            scores = score_multiway(tally, impurity)
            self.gain[attribute, place], self.split_info[attribute, place] = scores
            if program := self.algorithm.program:
                weight = tally.weight * tally.runs.spread(self.level.weight[place])
                too_thin = ~program.fills_two_branches(tally.runs, weight)
                self.gain[attribute[too_thin], place[too_thin]] = -np.inf
            if self.algorithm.empty_branches:
                self.branches[batch] = [[self.level.task.attributes[a].values.size] for a in batch]
            else:
                self.branches[attribute, place] = tally.runs.lengths
                self._sides.append((attribute, place, tally, count_up(tally.runs.lengths)))
            return
        second = np.zeros(tally.code.size, np.intp)
        for partings in score_partings(tally, impurity, self.algorithm.category_tests):
            line, best = np.arange(partings.pairs.size), first_best(partings.gain)
            self.gain[attribute[partings.pairs], place[partings.pairs]] = partings.gain[line, best]
            second[partings.values] = partings.second_group(line, best)
        self._sides.append((attribute, place, tally, second))
