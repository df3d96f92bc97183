"""What `core.nearest` does with one stable sort, done for many queries with less sorting."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..support.checks import Rows
from .batches import pieces

Scores = NDArray[Any]


def smallest(
    score: Callable[[Scores], Scores], queries: Scores, width: int, step: int
) -> tuple[Scores, Rows]:
    """Each query's `width` smallest scores and their rows, in order, the earlier row on a tie.

    `score` gives a score for every row, and is given `step` queries at a time.

    >>> smallest(lambda queries: queries, np.array([[7.0, 2.0, 9.0, 2.0]]), 3, 1)[1].tolist()
    [[1, 3, 0]]
    """
    found = [_low_scores(score(some), width) for some in pieces(queries, step)]
    counts, scores, rows = map(np.concatenate, zip(*found))
    # The queries have different numbers of low scores. Pad them out into one table.
    filled = np.arange(counts.max()) < counts[:, None]
    score_table = np.full(filled.shape, np.inf, scores.dtype)
    row_table = np.full(filled.shape, rows.max() + 1)
    score_table[filled], row_table[filled] = scores, rows
    score_table, row_table = sort_with_rows(score_table, row_table)
    return score_table[:, :width], row_table[:, :width]


def sort_with_rows(scores: Scores, rows: Rows) -> tuple[Scores, Rows]:
    """Sort each query's scores, and its rows with them. On a tie the earlier row comes first."""
    order = scores.argsort(axis=1)
    order += scores.shape[1] * np.arange(len(scores))[:, None]
    scores, rows = scores.take(order), rows.take(order)
    rises = scores[:, 1:] != scores[:, :-1]
    if not rises.all():
        # Two plain sorts are several times as quick as a stable one. The second sorts one number
        # that has the score's rank in its high digits and the row in its low digits.
        ranks = np.zeros(rows.shape, np.int64)
        np.cumsum(rises, axis=1, out=ranks[:, 1:])
        ranks *= rows.max() + 1
        rows = (np.sort(rows + ranks, axis=1) - ranks).astype(np.intp)
    return scores, rows


def _low_scores(scores: Scores, width: int) -> tuple[Rows, Scores, Rows]:
    """At least the `width` smallest scores of each query: how many, the scores, and their rows."""
    count, total = scores.shape
    # Deal the scores into piles and take each pile's smallest, which is very quick. The
    # `width`-th of those is a bound: `width` scores reach it, and seldom many more.
    deep = max(1, total // max(8 * width, 256))
    piles = total // deep
    tops = scores[:, : deep * piles].reshape(count, deep, piles).min(axis=1)
    tops.partition(width - 1, axis=1)
    bound = tops[:, width - 1, None]
    low = scores <= bound
    places, starts = _places(low)
    # Thousands of rows may tie at the bound. Once `width` rows have reached it, later ties lose.
    crowded = (starts[1:] - starts[:-1] > 2 * width + 64).nonzero()[0]
    for query in crowded:
        later = slice(places[starts[query] + width] % total, None)
        low[query, later] = scores[query, later] < bound[query]
    if len(crowded):
        places, starts = _places(low)
    return starts[1:] - starts[:-1], scores.take(places), places % total


def _places(chosen: NDArray[np.bool_]) -> tuple[Rows, Rows]:
    """Where the table is True, counting straight through it, and where each query's begin."""
    places = chosen.ravel().nonzero()[0]
    return places, places.searchsorted(np.arange(0, chosen.size + 1, chosen.shape[1]))
