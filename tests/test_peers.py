"""The engine against Weka, rpart and scikit-learn."""

import json

import numpy as np
import pytest
from helpers import REFERENCE, plain
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from engine import Column, Table, grow, read_table

RESULTS = sorted(
    [*REFERENCE.glob("peers/*/id3.json"), *REFERENCE.glob("peers/*/rpart-depth3.json")]
)


def check_against(path):
    source = json.loads((path.parent / "source.json").read_text("utf-8"))
    peer = json.loads(path.read_text("utf-8"))
    kinds = dict.fromkeys(source["numeric"], "number")
    table = read_table((path.parent / "table.csv").read_bytes(), "table.csv", kinds)
    settings = {"algorithm": "id3"} if path.stem == "id3" else {"algorithm": "cart", "max_depth": 3}
    tree = grow(table, source["target"], **settings)

    ours = {plain(rule.conditions): rule for rule in tree.rules()}
    assert ours.keys() == {plain(rule["conditions"]) for rule in peer["rules"]}
    for rule in peer["rules"]:
        assert ours[plain(rule["conditions"])].weight == pytest.approx(rule["weight"])
        if rule["prediction"] is not None:  # Weka's empty leaves predict nothing.
            assert ours[plain(rule["conditions"])].prediction == pytest.approx(rule["prediction"])
    assert tree.predict(table) == pytest.approx(peer["predictions"])


@pytest.mark.parametrize("path", RESULTS, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_recorded_trees(path):
    check_against(path)


@pytest.mark.parametrize(
    ("algorithm", "peer"),
    [
        ("id3", DecisionTreeClassifier(criterion="entropy", max_depth=4)),
        ("cart", DecisionTreeClassifier(criterion="gini", max_depth=4)),
        ("cart", DecisionTreeRegressor(max_depth=4)),
    ],
)
def test_a_large_table_agrees_with_scikit_learn(algorithm, peer):
    rng = np.random.default_rng(7)
    cells = rng.normal(size=(20_000, 5)).astype(np.float32).astype(float)
    signal = cells[:, 0] + cells[:, 1] * cells[:, 2] + rng.normal(size=len(cells))
    if isinstance(peer, DecisionTreeRegressor):
        target = Column.of("y", "number", signal)
    else:
        target = Column.of(
            "y", "category", np.digitize(signal, [-1, 0, 1]).astype(str).astype(object)
        )
    table = Table.of(*(Column.of(f"a{i}", "number", x) for i, x in enumerate(cells.T)), target)
    expected = peer.fit(cells, target.cells()).predict(cells).tolist()
    assert grow(table, "y", algorithm, max_depth=4).predict(table) == pytest.approx(expected)
