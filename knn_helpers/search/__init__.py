"""Many queries at once: the same neighbours as `core`, ties included, but fast.

`core` measures every row and sorts them all. Nearly all of that work goes on rows that are
plainly too far away, so `Search._nearest` does this in its place:

1. A quick method gives rough scores, and says how rough: its margin. `methods.py` has the
   methods, and `choosing.py` picks one.
2. Every row within that margin of the k-th goes on a shortlist: see `shortlists.py`.
3. Where two rows on the list are too close to call, `core.length` measures them.

So a quick method can cost time, but it cannot change an answer. Around these steps,
`duplicates.py` lets equal rows be searched as one, `batches.py` shares out the queries and keeps
the work easy to stop, and `voting.py` counts the votes.
"""

import math
from collections.abc import Callable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ..core import length
from ..support.checks import Floats, Rows
from . import batches, threads
from .batches import in_pieces
from .choosing import Methods
from .duplicates import find_duplicates
from .methods import Method
from .shortlists import MOST_LISTED, Shortlist

T = TypeVar("T")

# A difference is one subtraction, in one column, between a query and a row.
FEW_DIFFERENCES = 2**14  # up to this many, no method is quicker than `core`'s own
CACHED_DIFFERENCES = 2**15  # as many as the processor's cache holds
MANY_DIFFERENCES, MANY_LISTED = 2**25, 2**14  # less is done before threads could be started


class Search:
    """Finds the k nearest rows of `features`, by the Minkowski distance with power p.

    Pickles from release 0.2.0 call `Search(features, k, p)` here, so that call must stay.

    >>> search = Search(np.array([[9.0], [1.0], [3.0]]), k=2, p=2)
    >>> search.in_batches(np.array([[2.0]]), lambda queries, rows: rows.tolist())
    [[[1, 2]]]
    """

    def __init__(self, features: Floats, k: int, p: float) -> None:
        self.features, self.k, self.p = features, k, p
        self.duplicates = find_duplicates(features)
        self.searched = self.duplicates.distinct if self.duplicates else features
        self.methods = Methods(self.searched, math.ceil(k * len(self.searched) / len(features)), p)

    def in_batches(self, queries: Floats, use: Callable[[Floats, Rows], T]) -> list[T]:
        """What `use` makes of each batch of queries and their k rows, nearest first."""
        differences, listed = len(queries) * self.features.size, len(queries) * self.k
        if differences <= FEW_DIFFERENCES:
            distances = length(self.features - queries[:, None], self.p)
            return [use(queries, np.argsort(distances, kind="stable")[:, : self.k])]
        with threads.take_cores() as cores:
            method = self.methods.choose(queries)

            def nearest_distinct(some: Floats, k: int) -> tuple[Floats, Rows]:
                rows = self._nearest(method, some, k)
                return self._distances(self.searched, some, rows), rows

            def work(batch: Floats) -> T:
                if self.duplicates:
                    return use(batch, self.duplicates.nearest(batch, self.k, nearest_distinct))
                return use(batch, self._nearest(method, batch, self.k))

            is_large = differences > MANY_DIFFERENCES or listed > MANY_LISTED
            sizes = method.safe_batch, method.least_batch, 4 * MOST_LISTED // self.k
            return batches.run(work, queries, cores if is_large else 1, *sizes)

    def distances(self, queries: Floats, rows: Rows) -> Floats:
        """From each query to each of its own rows, exactly as `core` measures."""
        return self._distances(self.features, queries, rows)

    def _nearest(self, method: Method, queries: Floats, k: int) -> Rows:
        nearest = np.empty((len(queries), k), np.intp)
        for shortlist in method.shortlists(queries, k):
            asking = shortlist.asking
            is_first = np.concatenate([[True], asking[1:] != asking[:-1]])
            rows, starts = self._settle(queries, shortlist, is_first), is_first.nonzero()[0]
            nearest[asking[starts]] = rows[starts[:, None] + np.arange(k)]
        return nearest

    def _settle(self, queries: Floats, shortlist: Shortlist, is_first: NDArray[np.bool_]) -> Rows:
        """Step 3: the listed rows, with each run that is too close to call in `core`'s order."""
        asking, rows, scores, margins = shortlist
        begins_run = is_first.copy()
        begins_run[1:] |= scores[1:] > scores[:-1] + margins[1:]
        places = np.flatnonzero(~(begins_run & np.concatenate([begins_run[1:], [True]])))
        if len(places):
            runs = begins_run[places].astype(np.int64).cumsum() * len(self.searched)
            close = (np.sort(runs + rows[places]) - runs).astype(np.intp)  # the earlier row first
            if margins.any():
                keys = runs.astype(complex)  # sorted by the real part, and then by the other
                keys.imag = self._measure(self.searched, queries, asking[places], close)
                close = close[keys.argsort(kind="stable")]
            rows[places] = close
        return rows

    def _distances(self, table: Floats, queries: Floats, rows: Rows) -> Floats:
        asking = np.repeat(np.arange(len(queries)), rows.shape[1])
        return self._measure(table, queries, asking, rows.ravel()).reshape(rows.shape)

    def _measure(self, table: Floats, queries: Floats, asking: Rows, rows: Rows) -> Floats:
        """The distance of each pair: query number asking[i], and row number rows[i]."""

        def measure(asking: Rows, rows: Rows) -> Floats:
            differences = table.take(rows, axis=0)
            differences -= queries.take(asking, axis=0)
            return length(differences, self.p)

        return in_pieces(measure, CACHED_DIFFERENCES // table.shape[1], asking, rows)
