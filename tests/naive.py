"""The textbook recursion, one row at a time. It shares no code with the engine."""

from collections import Counter
from itertools import combinations, pairwise
from math import log2

CLOSE = 1e-9


def weight(rows):
    return sum(w for _, w in rows)


def entropy(weights):
    return -sum(w / sum(weights) * log2(w / sum(weights)) for w in weights if w > 0)


def class_weights(rows):
    counts = Counter()
    for row, w in rows:
        counts[row["y"]] += w
    return counts


def mean(rows):
    return sum(row["y"] * w for row, w in rows) / weight(rows)


def impurity(rows, measure):
    if not rows:
        return 0
    if measure == "variance":
        return sum(w * (row["y"] - mean(rows)) ** 2 for row, w in rows) / weight(rows)
    counts = list(class_weights(rows).values())
    return (
        entropy(counts) if measure == "entropy" else 1 - sum((c / sum(counts)) ** 2 for c in counts)
    )


def holds(row, condition):
    name, op, value = condition
    cell = row[name]
    if cell is None:
        return False
    if op in ("=", "in"):
        return cell == value if op == "=" else cell in value
    return (cell <= value) == (op == "<=")


def possible_tests(rows, table, name, kind, two_way):
    present = sorted({row[name] for row, _ in rows} - {None})
    if len(present) < 2:
        return []
    if kind == "number":
        cuts = [(low + high) / 2 for low, high in pairwise(present)]
        return [[(name, "<=", cut), (name, ">", cut)] for cut in cuts]
    if not two_way:
        return [
            [(name, "=", v) for v in dict.fromkeys(row[name] for row in table) if v is not None]
        ]
    return [
        [(name, "in", left), (name, "in", tuple(v for v in present if v not in left))]
        for size in range(1, len(present))
        for left in combinations(present, size)
    ]


def score(rows, test, measure):
    """Gain and gain ratio."""
    groups = [[(row, w) for row, w in rows if holds(row, condition)] for condition in test]
    known = [entry for group in groups for entry in group]
    left = sum(weight(group) / weight(known) * impurity(group, measure) for group in groups)
    gain = weight(known) / weight(rows) * (impurity(known, measure) - left)
    return gain, gain / entropy([*map(weight, groups), max(0, weight(rows) - weight(known))])


def first_best(items, key):
    best = max(map(key, items))
    return next(item for item in items if key(item) >= best - CLOSE)


def best_test(rows, table, kinds, algorithm, measure):
    scored = []
    for name in list(kinds)[:-1]:
        if tests := possible_tests(rows, table, name, kinds[name], algorithm == "cart"):
            test = first_best(tests, lambda test: score(rows, test, measure)[0])
            scored.append((test, *score(rows, test, measure)))
    if not scored:
        return None
    if algorithm != "c45":
        return first_best(scored, lambda entry: entry[1])[0]
    average = sum(gain for _, gain, _ in scored) / len(scored)
    return first_best([e for e in scored if e[1] >= average - CLOSE], lambda entry: entry[2])[0]


def send_down(rows, test, condition):
    known = [(row, w) for row, w in rows if row[condition[0]] is not None]
    whole = [(row, w) for row, w in known if holds(row, condition)]
    share = weight(whole) / weight(known)
    return whole + [(row, w * share) for row, w in rows if row[test[0][0]] is None and share]


def rules(table, kinds, algorithm):
    """(conditions, prediction, weight) for each leaf, under ID3 or C4.5."""
    classes = list(dict.fromkeys(row["y"] for row in table))

    def learn(rows, path, parent_class):
        if not rows:
            return [(path, parent_class, 0)]
        counts = class_weights(rows)
        majority = first_best(classes, lambda label: counts[label] / weight(rows))
        test = len({row["y"] for row, _ in rows}) > 1 and best_test(
            rows, table, kinds, algorithm, "entropy"
        )
        if not test:
            return [(path, majority, weight(rows))]
        return [
            rule
            for condition in test
            for rule in learn(send_down(rows, test, condition), (*path, condition), majority)
        ]

    return learn([(row, 1) for row in table], (), None)
