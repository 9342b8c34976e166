"""Graphviz decides where nodes go. It is told their sizes, and never sees a user's text."""

from threading import Lock

import pygraphviz

from .picture import GAP

_POINTS_PER_INCH = 72
_graphviz_is_not_thread_safe = Lock()


def place(widths: list[float], parents: list[int]) -> list[float]:
    """The middle of each node, left to right. Siblings keep their order."""
    with _graphviz_is_not_thread_safe:
        graph = pygraphviz.AGraph(
            directed=True, ordering="out", splines="none", nodesep=GAP / _POINTS_PER_INCH
        )
        graph.node_attr.update(shape="box", fixedsize="true", label="")
        for node, width in enumerate(widths):
            graph.add_node(node, width=width / _POINTS_PER_INCH)
        for node, parent in enumerate(parents):
            if parent != node:  # A root is its own parent.
                graph.add_edge(parent, node)
        graph.layout("dot")
        middles = [float(graph.get_node(n).attr["pos"].split(",")[0]) for n in range(len(widths))]
        graph.close()
    return middles
