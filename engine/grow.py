"""Grow a decision tree.

The book's recursion, a level at a time: make leaves of the nodes that need no test, give each
of the others its best test, and send their rows down to the next level.
"""

from collections.abc import Iterable

from .algorithms import ALGORITHMS, Algorithm, Limits
from .arrays import TOLERANCE
from .budget import Budget
from .j48 import ProgramRules
from .level import Level
from .nodes import Nodes, Stop
from .ordering import Ordering
from .pruning.error_based import collapse, error_based
from .rows import Rows
from .scores import Scores
from .steering import Choice, Steering
from .table import Table
from .task import Task
from .tree import Tree


def grow(
    table: Table,
    target: str,
    algorithm: str | Algorithm = "id3",
    ignore: Iterable[str] = (),
    max_depth: int | None = None,
    min_rows: float = 0,
    min_gain: float = 0,
    choices: Iterable[Choice] = (),
) -> Tree:
    """Learn to predict `target` from every column that is not in `ignore`."""
    if isinstance(algorithm, str):
        if algorithm not in ALGORITHMS:
            raise ValueError(f"algorithm must be one of {list(ALGORITHMS)}, not {algorithm!r}")
        algorithm = ALGORITHMS[algorithm]
    task = Task.of(table, target, ignore, algorithm, Limits(max_depth, min_rows, min_gain))

    budget, steering = Budget(task), Steering(task, choices)
    levels: list[Nodes] = []
    rows, node_count = Rows.at_root(len(task.table)), 1
    ordering = Ordering(task, rows)
    while node_count:
        nodes = Nodes.holding(task, rows, node_count)
        stop_where_no_test_is_needed(task, nodes, depth=len(levels))
        if undecided := rows[nodes.is_open[rows.node]]:
            if levels:
                ordering = ordering.below(levels[-1].tests, undecided)
            give_best_tests(nodes, Level(task, undecided, ordering), budget)
        steering.overrule(nodes, rows)
        levels.append(nodes)
        rows, node_count = nodes.tests.send_down(rows, task.cells), int(nodes.tests.branches.sum())
    tree = Tree(task, levels, steering.taken)
    return finish_as_the_program_does(tree, algorithm.program) if algorithm.program else tree


def finish_as_the_program_does(tree: Tree, program: ProgramRules) -> Tree:
    pruning = collapse(tree)
    if program.prunes:
        pruning = error_based(pruning, program.confidence, program.raises)
    pruning.tree.pruning = pruning
    return pruning.tree


def stop_where_no_test_is_needed(task: Task, nodes: Nodes, depth: int) -> None:
    limits = task.limits
    nodes.stop_where(nodes.weight == 0, Stop.EMPTY)
    nodes.stop_where(nodes.is_pure, Stop.PURE)
    nodes.stop_where(not task.attributes, Stop.INSEPARABLE)
    nodes.stop_where(limits.max_depth is not None and depth >= limits.max_depth, Stop.DEPTH)
    nodes.stop_where(nodes.weight < limits.min_rows - TOLERANCE, Stop.FEW_ROWS)
    if program := task.algorithm.program:
        nodes.stop_where(program.is_too_small(nodes.weight), Stop.NO_USABLE_TEST)


def give_best_tests(nodes: Nodes, level: Level, budget: Budget) -> None:
    task, scores = level.task, Scores(level)
    gain = scores.of_winners(scores.gain)
    too_little = gain.clip(min=0) < task.limits.min_gain / level.gain_unit - TOLERANCE
    too_little |= task.algorithm.zero_gain_stops & (gain < TOLERANCE)
    no_winner = Stop.NO_USABLE_TEST if task.algorithm.program else Stop.INSEPARABLE
    nodes.stop_where(level.nodes[~scores.has_winner], no_winner)
    nodes.stop_where(level.nodes[too_little], Stop.SMALL_GAIN)
    nodes.stop_where(not budget.affords(scores, nodes.is_open[level.nodes]), Stop.TOO_LARGE)
    nodes.adopt_winners(scores)
