"""k-nearest neighbours for one query, as in a textbook. Start reading at `classify`."""

from collections import Counter
from typing import Any

import numpy as np

from .support import checks
from .support.checks import Floats, Rows

Power = float | None  # only the "minkowski" metric takes one
Votes = list[tuple[Any, int]]  # (label, number of votes), winner first


def classify(
    query: Any, features: Any, labels: Any, k: int, metric: str = "euclidean", p: Power = None
) -> Votes:
    """Let the k rows nearest to the query vote on its label. The winner comes first.

    >>> classify([1, 1], [[0, 0], [1, 2], [9, 9]], ["small", "small", "big"], k=3)
    [('small', 2), ('big', 1)]
    """
    query, features, labels = checks.as_query_and_examples(query, features, labels)
    row_distances = distances(query, features, metric, p)
    nearest_rows = nearest(row_distances, k)
    return vote(labels[nearest_rows])


def distances(query: Any, features: Any, metric: str = "euclidean", p: Power = None) -> Floats:
    """How far the query is from each row of features.

    The metric is "euclidean", "manhattan", "chebyshev", or "minkowski" with a power p.

    >>> distances([0, 0], [[3, 4], [1, 0]]).tolist()
    [5.0, 1.0]
    """
    query, features = checks.as_query_and_features(query, features)
    return length(features - query, checks.as_power(metric, p))


def nearest(distances: Any, k: int) -> Rows:
    """The row numbers of the k smallest distances, nearest first.

    The sort is stable: of two equal distances, the earlier row comes first.

    >>> nearest([7.0, 2.0, 9.0, 2.0], k=3).tolist()
    [1, 3, 0]
    """
    distances = checks.as_distances(distances, k)
    return np.argsort(distances, kind="stable")[:k]


def vote(labels: Any) -> Votes:
    """Count labels that come nearest first, and rank them by their votes.

    Tied labels stay in the order they were met, so the one with the nearest member wins.

    >>> vote(["dog", "cat", "cat", "dog", "fox"])
    [('dog', 2), ('cat', 2), ('fox', 1)]
    """
    labels = checks.as_labels(labels)
    return Counter(labels.tolist()).most_common()


def length(differences: Floats, p: float) -> Floats:
    """Turn each row of differences into one distance. Every search in the package ends here.

    >>> [float(length(np.array([3.0, -4.0]), p)) for p in (2, 1, np.inf)]
    [5.0, 7.0, 4.0]
    """
    if p == 2:  # Euclidean: square, sum, root
        return np.sqrt((differences**2).sum(axis=-1))
    if p == 1:  # Manhattan: add up the differences
        return np.abs(differences).sum(axis=-1)
    if p == np.inf:  # Chebyshev: the largest difference
        return np.abs(differences).max(axis=-1)
    return minkowski(np.abs(differences), p)


def minkowski(differences: Floats, p: float) -> Floats:
    """The Euclidean recipe with another power: raise to p, sum, take the p-th root.

    >>> minkowski(np.array([[3.0, 4.0, 5.0]]), p=3).round(9).tolist()
    [6.0]
    """
    largest = differences.max(axis=-1)
    largest = np.where(largest > 0, largest, 1.0)
    # Where a power would not fit in a float, measure in units of the largest difference.
    unit = np.where(np.abs(np.log10(largest)) > 250 / p, largest, 1.0)
    return unit * ((differences / unit[..., None]) ** p).sum(axis=-1) ** (1 / p)
