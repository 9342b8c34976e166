"""How large a tree may get."""

import numpy as np

from .arrays import Bools, keep_scratch_memory, pick
from .scores import Scores
from .task import Task

MAX_NODES = 1_000_000
MAX_CLASS_COUNTS = 30_000_000
"""Every node counts every class."""
MAX_DEPTH = 5_000
_CELLS_FOR_ANY_TABLE, _PASSES_OVER_THE_TABLE = 150_000_000, 100
_CELLS_PER_ROW_MOVED = 6
"""Moving a row down a level takes about as long as scoring this many of its cells."""


class Budget:
    """Ends growth that would run out of time or memory.

    Unknown values are the usual cause: a row that goes down every branch multiplies at each test.
    """

    def __init__(self, task: Task) -> None:
        keep_scratch_memory()
        self.task = task
        self.nodes_left = min(MAX_NODES, MAX_CLASS_COUNTS // task.class_count)
        self.levels_left = MAX_DEPTH
        self.cells_per_row = len(task.attributes) + _CELLS_PER_ROW_MOVED
        one_pass = len(task.table) * self.cells_per_row
        self.cells_left = _CELLS_FOR_ANY_TABLE + _PASSES_OVER_THE_TABLE * one_pass
        self.rows_per_level = 4 * len(task.table) + 300_000

    def affords(self, scores: Scores, splits: Bools) -> bool:
        level, branches = scores.level, scores.of_winners(scores.branches) * splits
        unknown_rows = np.zeros_like(branches)
        if self.task.has_unknowns.any():
            cells = pick(self.task.cells, level.runs.spread(scores.winner), level.rows.row)
            unknown_rows = level.runs.sums(np.isnan(cells).astype(np.intp))
        known_rows = level.runs.lengths - unknown_rows
        next_rows = (known_rows * splits + unknown_rows * np.minimum(branches, known_rows)).sum()
        self.nodes_left -= branches.sum()
        self.levels_left -= 1
        self.cells_left -= next_rows * self.cells_per_row
        within = min(self.nodes_left, self.levels_left, self.cells_left) >= 0
        return bool(within and next_rows <= self.rows_per_level)
