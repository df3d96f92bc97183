"""Seeded random cases. They follow the readable ones, so that no answer is right by luck."""

from collections import Counter
from typing import Any

import numpy as np

from ..checker.learner_code import Case

Random = np.random.RandomState  # its numbers are the same in every version of NumPy


def table(random: Random, rows: int, width: int, unit: float = 1) -> list[list[float]]:
    """Columns that differ in range and in where they start, so that each scaling differs."""
    spread, start = 10.0 ** random.randint(0, 3, width), random.choice([-20, 0, 300], width)
    numbers = (start + spread * random.uniform(0, 3, (rows, width)) ** 2).round(3)
    return (numbers * unit).tolist()


def _unit(number: int) -> float:
    """Now and then the numbers are tiny, so that rounding them would show."""
    return 1e-4 if number % 4 == 3 else 1


def untied_labels(
    random: Random, count: int, names: Any = ("ant", "bumblebee", "caterpillar")
) -> list[Any]:
    """No two labels are equally common."""
    while True:
        labels = random.choice(names, count).tolist()
        counts = Counter(labels).values()
        if len(set(counts)) == len(counts):
            return labels


def queries_and_tables() -> list[Case]:
    random = Random(1)
    tables = (table(random, rows + 1, width) for rows, width in [(1, 1), (7, 1), (12, 6), (40, 9)])
    return [(query, rows) for query, *rows in tables]


def distances_and_ks() -> list[Case]:
    random = Random(2)
    sizes = [(1, 1), (9, 3), (12, 8), (12, 12), (300, 120)]
    spread = [(((random.permutation(rows) + 0.5) * 73 / 8).tolist(), k) for rows, k in sizes]
    return [*spread, ([0.50003, 0.50001, 0.50004, 0.50002], 3)]


def votes() -> list[Case]:
    random = Random(3)
    many = random.permutation(np.repeat(list("fcadgbe"), range(1, 15, 2))).tolist()
    return [*((untied_labels(random, count),) for count in (6, 7, 9, 11)), (many,)]


def classifications(count: int) -> list[Case]:
    """No vote is tied: k is odd with two classes, or else it is 1, with a class for each row."""
    random, cases = Random(4), []
    for number in range(count):
        k = [1, 3, 1, 5, 1, 7, 1][number % 7]
        labels = list("abcde") if k == 1 else random.permutation(["no", "yes"] * 5)[:9].tolist()
        query, *rows = table(random, len(labels) + 1, 2 + number % 3, unit=_unit(number))
        if number % 7 == 6:  # almost halfway between two rows, where the least error shows
            query = [0.4995 * one + 0.5005 * other for one, other in zip(*rows[:2])]
            rows, labels = rows[:3], labels[:3]
        cases.append((query, rows, labels, k))
    return cases


def pairs_of_labels(count: int, same_length: bool) -> list[Case]:
    random = Random(5)
    return [
        (untied_labels(random, size), untied_labels(random, size if same_length else 7))
        for size in random.randint(6, 13, count)
    ]


def pairs_of_tables() -> list[Case]:
    random = Random(6)
    sizes = [(4, 1, 2), (6, 7, 4), (12, 12, 5)]
    tables = [(cut, table(random, cut + rest, width)) for cut, rest, width in sizes]
    return [(rows[:cut], rows[cut:]) for cut, rows in tables]


def to_split(rows: int, width: int, test_share: float, seed: int) -> Case:
    features = [[10.0 * row + column / 8 for column in range(width)] for row in range(rows)]
    return features, list("abcdefghijklmnopqrstuvwxyz"[:rows]), test_share, seed


def in_folds(rows: int, width: int, folds: int, fold: int, k: int) -> Case:
    """Random labels, so that any change of rows or scale shows in the score."""
    random = Random(rows)
    features = np.array(table(random, rows, width, unit=_unit(rows)))
    fold_of_row = random.permutation(rows) % folds
    outlier = features[:, 0].max() + 5 * np.ptp(features[:, 0])  # which a leak would let in
    features[np.argmax(fold_of_row == fold), 0] = outlier
    labels = random.choice(["a", "b"], rows).tolist()
    return features.tolist(), labels, fold_of_row.tolist(), fold, k
