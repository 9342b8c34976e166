"""Noisy tables of any size. Each run draws new ones, so nothing can be tuned to them."""

import pandas as pd

VALUES = 5


def noisy_frame(rng, rows, kind="number", classes=2, unknown=0.0, columns=20):
    """With classes=None the target is a number."""
    if kind == "number":
        cells = rng.normal(size=(rows, columns)).round(5)
    else:
        cells = rng.integers(VALUES, size=(rows, columns)).astype(float)
    a, b, c, d = cells[:, rng.permutation(columns)[:4]].T
    signal = a + b * c / 2 - d + 1.5 * rng.normal(size=rows)
    frame = pd.DataFrame(cells, columns=[f"a{n}" for n in range(columns)])
    if kind == "category":
        frame = "v" + frame.astype(int).astype(str)
    frame = frame.mask(rng.random(cells.shape) < unknown)
    if classes is None:
        return frame.assign(y=signal.round(5))
    return frame.assign(y=pd.qcut(signal, classes, labels=[f"c{n}" for n in range(classes)]))


def as_csv(frame):
    return frame.to_csv(index=False).encode()
