"""Each node's rows in order of a number, with unknown values last.

Only the root need be sorted: a branch's rows are in the order that they had in its parent.
"""

import numpy as np

from .arrays import Ints, places_by_key
from .rows import Rows, Tests
from .task import Task

_MOST_BRANCHES = 8
"""Picking out more than this, one after another, is slower than sorting again."""
_PLACE_BITS, _CODE_BITS = 23, 20
_LEFT_OUT = -1


class Ordering:
    def __init__(self, task: Task, rows: Rows) -> None:
        self.task, self.rows = task, rows
        self.lines: dict[int, Ints] = {}
        """For each attribute asked about: places in `rows`."""
        self._is_inherited = False

    def below(self, tests: Tests, rows: Rows) -> "Ordering":
        """For rows that these tests have sent down to the next level."""
        below, branches = Ordering(self.task, rows), tests.branches
        if self.lines and branches.max() <= _MOST_BRANCHES:
            parent = np.repeat(np.arange(branches.size), branches)[rows.node]
            branch = rows.node - tests.first_child[parent]
            came_from = np.searchsorted(self.rows.keys, parent << 32 | rows.row)
            below._inherit(self, came_from, branch)
        return below

    def by(self, attributes: Ints) -> Ints:
        """Attribute by place."""
        if self.lines.keys() >= set(attributes.tolist()):
            return np.array([self.lines[attribute] for attribute in attributes.tolist()])
        order = self._picked_out(attributes) if self._is_inherited else self._sorted(attributes)
        self.lines.update(zip(attributes.tolist(), order, strict=True))
        return order

    def _sorted(self, attributes: Ints) -> Ints:
        # Node, value and place are packed into one integer, which sorts much faster than three.
        codes = self.task.codes_of(attributes, self.rows.row)
        packed = np.left_shift(codes & ((1 << _CODE_BITS) - 1), _PLACE_BITS, dtype=np.int64)
        packed |= self.rows.node << (_CODE_BITS + _PLACE_BITS) | np.arange(len(self.rows))
        packed.sort()
        return packed & ((1 << _PLACE_BITS) - 1)

    def _inherit(self, above: "Ordering", came_from: Ints, branch: Ints) -> None:
        places, count = np.arange(len(self.rows)), int(branch.max()) + 1
        self._is_inherited, self._lines_above = True, above.lines
        self._new_places = np.full((count, len(above.rows)), _LEFT_OUT)
        self._new_places[branch, came_from] = places
        self._back_to_nodes = np.empty_like(places)
        self._back_to_nodes[places_by_key(branch[None], count)[0]] = places

    def _picked_out(self, attributes: Ints) -> Ints:
        """All the first branches, then all the second, and then back into the order of nodes."""
        above = np.concatenate([self._lines_above.pop(a) for a in attributes.tolist()])
        branches = []
        for new_places in self._new_places:
            moved = new_places.take(above)
            branches.append(moved.compress(moved != _LEFT_OUT).reshape(attributes.size, -1))
        return np.concatenate(branches, axis=1).take(self._back_to_nodes, axis=1)
