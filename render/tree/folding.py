"""Which nodes of a big tree to draw."""

from collections import deque
from dataclasses import dataclass
from itertools import pairwise

from engine import Node

_BRANCHES_SHOWN = 12
_ANCESTORS_SHOWN = 8


@dataclass(frozen=True)
class Skipped:
    """Stands for a stretch of a node's branches."""

    first: Node
    count: int


Outline = dict[Node, list[Node | Skipped]]
"""Each open node with what is drawn below it, the top one first. Other nodes are folded."""


def anchor_of(node: Node, room: int) -> Node:
    """The top of the largest subtree around a node that can be drawn whole, or else the node.

    The outline depends on the anchor alone, so nothing moves while the steps stay below it.
    """
    while node.parent and node.parent.size <= room and node.parent.branch_count <= _BRANCHES_SHOWN:
        node = node.parent
    return node


def outline_around(anchor: Node, room: int) -> Outline:
    lineage = anchor.lineage[-_ANCESTORS_SHOWN:]
    outline = {above: _branches(above, below.branch) for above, below in pairwise(lineage)}
    return outline | top_levels(anchor, room if anchor.size <= room else 0)


def top_levels(top: Node, room: int, most_branches: int = _BRANCHES_SHOWN) -> Outline:
    outline = {top: _branches(top, 0, most_branches)}
    room -= 1 + len(outline[top])
    waiting = deque(outline[top])
    while waiting:
        node = waiting.popleft()
        if isinstance(node, Node) and 0 < min(node.branch_count, most_branches) <= room:
            outline[node] = _branches(node, 0, most_branches)
            room -= len(outline[node])
            waiting += outline[node]
    return outline


def _branches(node: Node, wanted: int, most: int = _BRANCHES_SHOWN) -> list[Node | Skipped]:
    start = wanted - wanted % most
    stop = min(start + most, node.branch_count)
    before = [Skipped(node.child(0), start)] * (start > 0)
    after = [Skipped(node.child(stop), node.branch_count - stop)] * (stop < node.branch_count)
    return [*before, *map(node.child, range(start, stop)), *after]
