"""Quick ways to guess which rows are near. `Search` checks every guess.

Each takes queries and a width, and returns that many row numbers for each query, and a floor:
no row that was left out is nearer than the floor. A floor that is too low only costs time.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..support.checks import Floats, Rows

Shortlist = Callable[[Floats, int], tuple[Rows, Floats]]
GROUP = 16  # columns of scores that `smallest` looks at as one


def by_tree(features: Floats, p: float) -> Shortlist:
    """With few columns, a k-d tree cuts space into boxes and skips the far ones."""
    from scipy.spatial import KDTree  # slow to import, and small jobs never need it

    tree = KDTree(features, leafsize=32, balanced_tree=False, compact_nodes=False)

    def shortlist(queries: Floats, width: int) -> tuple[Rows, Floats]:
        rough, rows = tree.query(queries, width, p=p)
        return np.asarray(rows), np.asarray(rough)[:, -1]

    return shortlist


def by_product(features: Floats, dtype: type[np.floating[Any]]) -> Shortlist:
    """With many columns, |q - x|² = |q|² - 2 q·x + |x|² makes it all one matrix product.

    That sum loses digits, but never more than `rounding` times |q|² + |x|², so we take that much
    off. Measuring from the middle of the data keeps the loss small.
    """
    columns = features.shape[1]
    limits = np.finfo(dtype)
    rounding = 2 * (columns + 4) * float(limits.eps)
    middle = np.median(features[:: 1 + len(features) // 64], axis=0)

    def centred(table: Floats) -> tuple[NDArray[Any], Floats]:
        result = np.empty((len(table), columns + 1), dtype)  # one spare column
        moved = np.subtract(table, middle, out=result[:, :-1], casting="same_kind")
        return result, np.vecdot(moved, moved).astype(float) * (1 - rounding)

    with np.errstate(all="ignore"):
        training, training_squares = centred(features)
        training[:, -1] = training_squares / -2
    room = float(limits.max) / 8 - training_squares.max()

    @np.errstate(all="ignore")
    def shortlist(queries: Floats, width: int) -> tuple[Rows, Floats]:
        asking, squares = centred(queries)
        asking[:, -1] = 1
        rows, last_score = smallest((-2 * asking) @ training.T, width)
        floor = np.sqrt(np.maximum(last_score + squares - columns * float(limits.tiny), 0))
        return rows, np.where(squares < room, floor, 0)  # an overflow proves nothing

    return shortlist


def by_scan(features: Floats, p: float) -> Shortlist:
    """Every distance, in compiled code. It is slower, but suits any data and any metric."""
    from scipy.spatial.distance import cdist

    return lambda queries, width: smallest(cdist(queries, features, "minkowski", p=p), width)


def smallest(scores: NDArray[Any], width: int) -> tuple[Rows, NDArray[Any]]:
    """The places of the `width` smallest scores in each row, and the largest of those scores."""
    count, total = scores.shape
    groups = total // GROUP
    if groups < 4 * width:
        places = np.argpartition(scores, width - 1, axis=1)[:, :width]
        return places, scores[np.arange(count), places[:, -1]]
    # The smallest scores lie in the groups with the smallest minimums, and minimums are quick.
    minimums = scores[:, : groups * GROUP].reshape(count, GROUP, groups).min(axis=1)
    best_groups, _ = smallest(minimums, width)
    members = (best_groups[:, :, None] + groups * np.arange(GROUP)).reshape(count, -1)
    ungrouped = np.tile(np.arange(groups * GROUP, total), (count, 1))
    members = np.hstack([members, ungrouped])
    places, last = smallest(scores.take(members + total * np.arange(count)[:, None]), width)
    return np.take_along_axis(members, places, axis=1), last
