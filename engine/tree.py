"""A grown tree: its nodes, its rules and its predictions."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, Ints, first_best
from .conditions import Condition, Test
from .matching import cells_like
from .nodes import Nodes, Stop
from .rows import NO_TEST, Rows
from .steering import Choice
from .table import Table
from .task import Task

_ROWS_PREDICTED_AT_ONCE = 20_000


@dataclass(frozen=True)
class Rule:
    conditions: tuple[Condition, ...]
    prediction: str | float
    weight: float


class Tree:
    """Nodes are numbered level by level, from the root's 0."""

    def __init__(self, task: Task, levels: list[Nodes], choices: dict[int, Choice]) -> None:
        self.choices = choices
        """The splits chosen by hand that could be made, by node."""
        self.task = task
        self.nodes = Nodes.join(levels)
        self.depth = len(levels) - 1
        branches = self.nodes.tests.branches
        self.parents: Ints = np.append(0, np.repeat(np.arange(branches.size), branches))
        empty = self.nodes.stop == Stop.EMPTY
        self.nodes.answer[empty] = self.nodes.answer[self.parents[empty]]

    def __len__(self) -> int:
        return self.parents.size

    @property
    def root(self) -> "Node":
        return Node(self, 0)

    @property
    def leaf_count(self) -> int:
        return int(np.count_nonzero(self.nodes.stop))

    @property
    def was_cut_short(self) -> bool:
        return bool((self.nodes.stop == Stop.TOO_LARGE).any())

    @cached_property
    def sizes(self) -> list[int]:
        """How many nodes each subtree has."""
        sizes, parents = [1] * len(self), self.parents.tolist()
        for node in range(len(self) - 1, 0, -1):
            sizes[parents[node]] += sizes[node]
        return sizes

    def depth_first(self) -> Iterator[int]:
        first_child = self.nodes.tests.first_child.tolist()
        branches = self.nodes.tests.branches.tolist()
        waiting = [0]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(range(first_child[node], first_child[node] + branches[node]))

    def rules(self) -> list[Rule]:
        """One for each leaf, empty leaves too, from left to right."""
        rules = []
        waiting: list[tuple[Node, tuple[Condition, ...]]] = [(self.root, ())]
        while waiting:
            node, conditions = waiting.pop()
            if test := node.test:
                for branch in reversed(range(test.branch_count)):
                    waiting.append((node.child(branch), (*conditions, test.condition(branch))))
            else:
                rules.append(Rule(conditions, node.prediction, node.weight))
        return rules

    def predict(self, table: Table) -> list[str] | list[float]:
        """One answer per row. Columns are matched by name."""
        cells = np.full((len(self.task.attributes), len(table)), np.nan)
        for tested in set(self.nodes.tests.attribute.tolist()) - {NO_TEST}:
            column = self.task.attributes[tested]
            cells[tested] = cells_like(column, table[column.name])
        answers = self._answers(cells)
        predictions: list[str] | list[float] = (
            answers if self.task.is_regression else self.task.target.values[answers]
        ).tolist()
        return predictions

    @cached_property
    def training_error(self) -> float:
        """How many training rows the tree gets wrong, or its squared error on them."""
        task = self.task
        answers = self._answers(task.cells.reshape(-1, len(task.table)))
        wrong = (answers - task.targets) ** 2 if task.is_regression else answers != task.targets
        return float(wrong.sum())

    def _answers(self, cells: Floats) -> NDArray[Any]:
        """A row that reaches several leaves blends their answers by weight."""
        nodes, answers = self.nodes, []
        for start in range(0, cells.shape[1], _ROWS_PREDICTED_AT_ONCE):
            some = cells[:, start : start + _ROWS_PREDICTED_AT_ONCE]
            blend = np.zeros((some.shape[1], self.task.class_count))
            rows = Rows.at_root(some.shape[1])
            while rows:
                landed = rows[nodes.stop[rows.node] != Stop.NONE]
                np.add.at(blend, landed.row, landed.weight[:, None] * nodes.answer[landed.node])
                rows = nodes.tests.send_down(rows, some, shares=nodes.weight)
            answers.append(blend[:, 0] if self.task.is_regression else first_best(blend))
        return np.concatenate(answers)


@dataclass(frozen=True)
class Node:
    """One node's view of its tree."""

    tree: Tree
    id: int

    @property
    def parent(self) -> "Node | None":
        return Node(self.tree, int(self.tree.parents[self.id])) if self.id else None

    @property
    def branch_count(self) -> int:
        return int(self.tree.nodes.tests.branches[self.id])

    def child(self, branch: int) -> "Node":
        return Node(self.tree, int(self.tree.nodes.tests.first_child[self.id]) + branch)

    @property
    def children(self) -> list["Node"]:
        return [self.child(branch) for branch in range(self.branch_count)]

    @property
    def branch(self) -> int:
        """Which of its parent's branches leads here."""
        return self.id - self.parent.child(0).id if self.parent else 0

    @cached_property
    def lineage(self) -> list["Node"]:
        """From the root down to this node."""
        nodes = [Node(self.tree, self.id)]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    @property
    def size(self) -> int:
        return self.tree.sizes[self.id]

    @property
    def stop(self) -> Stop:
        return Stop(self.tree.nodes.stop[self.id])

    @cached_property
    def test(self) -> Test | None:
        return self.tree.nodes.test(self.tree.task, self.id)

    @property
    def is_chosen(self) -> bool:
        return self.id in self.tree.choices

    @property
    def path(self) -> tuple[Condition, ...]:
        return tuple(filter(None, (node.condition for node in self.lineage)))

    @property
    def condition(self) -> Condition | None:
        parent = self.parent
        return parent.test.condition(self.branch) if parent and parent.test else None

    @property
    def weight(self) -> float:
        return float(self.tree.nodes.weight[self.id])

    @property
    def counts(self) -> Floats:
        """The weight of each class."""
        counts: Floats = self.tree.nodes.answer[self.id] * self.weight
        return counts

    @property
    def majority(self) -> int:
        return int(first_best(self.tree.nodes.answer[self.id]))

    @property
    def prediction(self) -> str | float:
        if self.tree.task.is_regression:
            return float(self.tree.nodes.answer[self.id, 0])
        return self.tree.task.target.label(self.majority)
