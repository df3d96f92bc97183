"""From a rough score for every row to the few rows that may be among the k nearest."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..support.checks import Floats, Rows
from .batches import pieces

Scores = NDArray[np.floating[Any]]

MOST_LISTED = 2**15  # rows on shortlists at a time: this, not the job's size, sets the memory


class Shortlist(NamedTuple):
    """Pairs of a query and a row, query by query. A query's k nearest rows are all there.

    Of two rows whose scores differ by more than the margin, the lower is surely the nearer.
    A margin of 0 means that the scores are exact.
    """

    asking: Rows
    rows: Rows
    scores: Scores
    margins: Floats


class Piles:
    """Every row's score for some queries, cut into piles so that most need no second look.

    Finding each pile's lowest score is very quick. The k-th lowest of those is a `bound`:
    k rows reach it, and seldom many more. `score` writes a table of (rows, queries) into `out`.
    """

    def __init__(
        self, score: Callable[..., Any], rows: int, queries: int, k: int, dtype: Any
    ) -> None:
        self.rows, self.k = rows, k
        side = (rows / k) ** 0.25  # so that there are about as many piles as rows to look at
        self.depth = int(side) * round(side)
        count = math.ceil(rows / self.depth)
        # Asked for in one block, the memory is kept for next time. Fresh memory is slow to get.
        block = np.empty((count * (self.depth + int(side)), queries), dtype)
        scores, lowest = block[: count * self.depth], block[count * self.depth :]
        score(out=scores[:rows])
        scores[rows:] = np.inf
        self.scores = scores.reshape(-1, self.depth, queries)
        # In two steps, as NumPy is quick only along long lines of numbers.
        scores.reshape(count, round(side), -1).min(axis=1, out=lowest.reshape(count, -1))
        self.lowest = lowest.reshape(count, -1, queries).min(axis=1).T.copy()
        self.bound: Floats = np.partition(self.lowest, k - 1)[:, k - 1].astype(float)

    def shortlists(self, numbers: Rows, margins: Floats) -> Iterator[Shortlist]:
        """The rows within the margin of the bound. `numbers` are those of the queries."""
        # Rounding a limit to the scores' own type shuts out no score, and is quicker to compare.
        limits = (self.bound + margins).astype(self.scores.dtype)
        chosen = self.lowest <= limits[:, None]
        if not margins.any():
            # Thousands of rows may tie exactly. Once k piles have reached the bound, ties lose.
            places, starts = np.flatnonzero(chosen), np.arange(0, chosen.size, chosen.shape[1])
            kth_pile = places[places.searchsorted(starts) + self.k - 1] - starts
            chosen &= np.arange(chosen.shape[1]) <= kth_pile[:, None]
            chosen |= self.lowest < limits[:, None]
        step = len(chosen) * MOST_LISTED // (int(np.count_nonzero(chosen)) * self.depth)
        for some in pieces(np.arange(len(chosen)), step):
            asking, piles = _places(chosen[some])
            asking += some[0]
            scores = self.scores[piles, :, asking]
            low = scores <= limits[asking, None]
            low[piles == len(self.scores) - 1, (self.rows - 1) % self.depth + 1 :] = False
            opened, places = _places(low)
            asking, rows = asking[opened], piles[opened] * self.depth + places
            yield Shortlist(numbers[asking], rows, scores[opened, places], margins[asking])


def in_order(shortlists: Iterable[Shortlist]) -> Iterator[Shortlist]:
    """The same pairs, lowest score first for each query. Short lists are joined to save time."""
    waiting: list[Shortlist] = []
    for shortlist in shortlists:
        if sum(len(each.rows) for each in waiting) + len(shortlist.rows) > MOST_LISTED and waiting:
            yield _sorted(waiting)
            waiting = []
        waiting.append(shortlist)
    yield _sorted(waiting)


def _sorted(shortlists: list[Shortlist]) -> Shortlist:
    asking, rows, scores, margins = map(np.concatenate, zip(*shortlists))
    order = scores.argsort()
    # NumPy sorts a small type of whole number far quicker.
    order = order[asking.astype(np.min_scalar_type(asking[-1]))[order].argsort(kind="stable")]
    return Shortlist(asking, rows[order], scores[order], margins)


def _places(chosen: NDArray[np.bool_]) -> tuple[Rows, Rows]:
    """What `np.nonzero` gives, several times as fast."""
    places = chosen.ravel().nonzero()[0]
    down = places // chosen.shape[1]
    return down, places - down * chosen.shape[1]
