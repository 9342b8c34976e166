"""Whole trees against scikit-learn's fit, and reading against pandas."""

import io
from time import perf_counter

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from engine import grow, read_table

from .tables import as_csv, noisy_frame


def best_time(repeats, function, *arguments):
    times = []
    for _ in range(repeats):
        start = perf_counter()
        function(*arguments)
        times.append(perf_counter() - start)
    return min(times)


def against_scikit_learn(rng, rows, kind, classes, unknown, algorithm):
    frame = noisy_frame(rng, rows, kind, classes, unknown)
    table = read_table(as_csv(frame), "table.csv")
    cells = pd.get_dummies(frame.drop(columns="y")).to_numpy(np.float32, copy=True)
    if classes:
        peer = DecisionTreeClassifier(criterion="gini" if algorithm == "cart" else "entropy")
    else:
        peer = DecisionTreeRegressor()
    repeats = 5 if rows <= 10_000 and not unknown else 1
    ours = best_time(repeats, grow, table, "y", algorithm)
    return ours, best_time(repeats, peer.fit, cells, table["y"].as_floats())


def main():
    rng = np.random.default_rng()
    print("| Rows | Columns | Target | Algorithm | Seconds | Times as fast as scikit-learn |")
    print("|---|---|---|---|---|---|")
    cases = [(k, 0, algorithm) for k in (2, 5) for algorithm in ("id3", "c45", "cart")]
    for rows in (10_000, 100_000):
        for kind in ("number", "category"):
            for classes, unknown, algorithm in [
                *cases,
                (2, 0, "j48"),
                (None, 0, "cart"),
                (2, 0.1, "cart"),
            ]:
                ours, theirs = against_scikit_learn(rng, rows, kind, classes, unknown, algorithm)
                columns = kind + ", 10% unknown" * bool(unknown)
                target = f"{classes} classes" if classes else "number"
                line = [
                    f"{rows:,}",
                    columns,
                    target,
                    algorithm,
                    f"{ours:.2f}",
                    f"{theirs / ours:.1f}",
                ]
                print("|", " | ".join(line), "|", flush=True)

    print("\n| Reading a CSV | Seconds | Times as long as pandas.read_csv |\n|---|---|---|")
    for rows in (1_000, 100_000):
        for kind in ("number", "category"):
            data = as_csv(noisy_frame(rng, rows, kind))
            ours = best_time(2, read_table, data, "table.csv")
            theirs = best_time(2, lambda data: pd.read_csv(io.BytesIO(data)), data)
            print(f"| {rows:,} rows, {kind} | {ours:.2f} | {ours / theirs:.0f} |")
