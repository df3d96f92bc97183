"""Many queries at once: the same neighbours as `core`, ties included, but fast.

1. A quick method from `shortlists.py` proposes a few more than k rows for each query.
2. `core.length` measures those rows exactly, and they are sorted as `core.nearest` sorts.
3. If a row that was left out could still be as near as the k-th, ask again for more rows.
"""

from collections.abc import Iterator
from functools import cached_property, partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..core import length
from ..support.checks import Floats, Rows
from ..support.display import with_progress
from . import shortlists, threads

Neighbours = tuple[Floats, Rows]

CHUNK = 2**18  # numbers measured at a time: this, not the size of the job, sets the memory
SCORES = 2**21, 2**24  # fewest and most rough scores held at a time
SMALL_JOB = 2**13  # up to this many subtractions, measuring every row is quickest
WORTH_THREADS, BATCH_TIME = 4e6, 4e8  # nanoseconds. Progress and interrupts come between batches.


class Search:
    """Finds the k nearest rows of `features`, by the Minkowski distance with power p."""

    def __init__(self, features: Floats, k: int, p: float) -> None:
        self.k, self.p = k, p
        self.kept = _without_spare_copies(features, k)
        self.features = features if self.kept is None else features[self.kept]
        # Other powers borrow the Euclidean shortlist: they are never below `shrink` times it.
        self.rough_p = p if p in (1, 2, np.inf) else 2
        self.shrink = min(1, features.shape[1] ** (1 / p - 1 / self.rough_p))

    def find(self, queries: Floats) -> Neighbours:
        """Distances and row numbers, nearest first, each of shape (queries, k)."""
        return _joined(list(self.in_batches(queries)))

    def in_batches(self, queries: Floats) -> Iterator[Neighbours]:
        """The same, some queries at a time, for callers that need not keep it all."""
        use_tree, cost = self._plan(len(queries))
        sharing = threads.available() if cost * len(queries) > WORTH_THREADS else 1
        if sharing > 1:
            self._shortlist(use_tree, attempt=0)  # build it now, or every thread would
        step = max(sharing, min(int(sharing * BATCH_TIME / cost), CHUNK // self.k))
        for start in with_progress(range(0, len(queries), step), "Finding neighbours"):
            batch = queries[start : start + step]
            shares = np.array_split(batch, min(sharing, len(batch))) if sharing > 1 else [batch]
            yield from threads.side_by_side(partial(self._in_chunks, use_tree=use_tree), shares)

    def _in_chunks(self, queries: Floats, use_tree: bool) -> Neighbours:
        width = self.k + (1 if use_tree else 2)
        if len(queries) * self.features.size <= SMALL_JOB:
            width = len(self.features)
        chunks, done = [], 0
        while done < len(queries):
            # The first chunk is short, to see early whether ties call for wider shortlists.
            step = min(self._chunk_size(width, use_tree), 500 + 20 * done)
            distances, rows, retried = self._settle(queries[done : done + step], width, use_tree)
            chunks.append((distances, rows if self.kept is None else self.kept[rows]))
            done += step
            if retried > 0.3 and width < 4 * self.k + 16:
                width += width // 2 + 4
        return _joined(chunks)

    def _settle(self, queries: Floats, width: int, use_tree: bool) -> tuple[Floats, Rows, float]:
        """Widen the shortlists until each answer is certain. Also: the share that needed it."""
        distances, rows, certain = self._try(queries, width, use_tree, attempt=0)
        unsure = np.flatnonzero(~certain)
        retried, attempt = len(unsure) / len(queries), 0
        while len(unsure):
            width, attempt = 3 * width + 2, attempt + 1
            step = self._chunk_size(width, use_tree)
            for some in np.split(unsure, range(step, len(unsure), step)):
                distances[some], rows[some], certain[some] = self._try(
                    queries[some], width, use_tree, attempt
                )
            unsure = np.flatnonzero(~certain)
        return distances, rows, retried

    def _try(
        self, queries: Floats, width: int, use_tree: bool, attempt: int
    ) -> tuple[Floats, Rows, NDArray[np.bool_]]:
        """The best k of one shortlist, and for which queries that is certainly the answer."""
        if width >= len(self.features):
            rows = np.tile(np.arange(len(self.features)), (len(queries), 1))
            floor = np.full(len(queries), np.inf)
        else:
            rows, floor = self._shortlist(use_tree, attempt)(queries, width)
        differences = self.features.take(rows, axis=0)
        differences -= queries[:, None]
        distances = length(differences, self.p)
        _sort_in_place(distances, rows)
        # The margin covers the last digits, in which two ways to add up a distance may differ.
        certain = distances[:, self.k - 1] < floor * self.shrink * (1 - 1e-9) - 1e-150
        certain |= width >= len(self.features)
        return distances[:, : self.k].copy(), rows[:, : self.k].copy(), certain

    def _shortlist(self, use_tree: bool, attempt: int) -> shortlists.Shortlist:
        """Rounding can leave a query unsure too, so later attempts use more careful methods."""
        if use_tree:
            return self._tree
        if self.rough_p != 2 or attempt > 2:
            return self._scan
        return self._single_product if attempt < 2 else self._double_product

    def _plan(self, queries: int) -> tuple[bool, float]:
        """Whether a tree pays, and about how many nanoseconds each query will then take.

        A wrong guess changes the time, never the answer.
        """
        rows, columns = self.features.shape
        by_tree = 50 * 1.8 ** min(columns, 40) * (self.k + 6) ** 0.7
        each_row = 0.25 + 0.01 * columns if self.rough_p == 2 else 0.6 * columns
        without = each_row * rows + 300 * self.k + 1000
        use_tree = bool(120 * rows + queries * by_tree < queries * without)
        return use_tree, by_tree if use_tree else without

    def _chunk_size(self, width: int, use_tree: bool) -> int:
        rows, columns = self.features.shape
        if use_tree or width >= rows:
            return max(1, CHUNK // (min(width, rows) * columns))
        # Short rows are quickest when the scores stay in the cache, long rows in large products.
        scores = int(np.clip(2 * columns * rows, *SCORES))
        return max(1, min(scores // rows, 16 * CHUNK // (width * columns)))

    @cached_property
    def _tree(self) -> shortlists.Shortlist:
        return shortlists.by_tree(self.features, self.rough_p)

    @cached_property
    def _single_product(self) -> shortlists.Shortlist:
        return shortlists.by_product(self.features, np.float32)

    @cached_property
    def _double_product(self) -> shortlists.Shortlist:
        return shortlists.by_product(self.features, np.float64)

    @cached_property
    def _scan(self) -> shortlists.Shortlist:
        return shortlists.by_scan(self.features, self.rough_p)


def _sort_in_place(distances: Floats, rows: Rows) -> None:
    """Nearest first, and the earlier row first on a tie. Most of a tree's lists already are."""
    out_of_order = np.flatnonzero((distances[:, 1:] <= distances[:, :-1]).any(axis=1))
    order = np.lexsort((rows[out_of_order], distances[out_of_order]))
    order += distances.shape[1] * out_of_order[:, None]
    distances[out_of_order], rows[out_of_order] = distances.take(order), rows.take(order)


def _without_spare_copies(features: Floats, k: int) -> Rows | None:
    """Only the first k copies of a row can be neighbours. None if a sample shows few copies."""
    if len(features) < 2000:
        return None
    sample = features[np.random.default_rng(0).choice(len(features), 1000, replace=False)]
    fingerprints = (sample * np.sin(np.arange(1, features.shape[1] + 1))).sum(axis=1)
    if len(np.unique(fingerprints)) > 980:
        return None
    table = pd.DataFrame(features, copy=False)
    return np.flatnonzero(table.groupby(list(table.columns), sort=False).cumcount() < k)


def _joined(chunks: list[Neighbours]) -> Neighbours:
    if len(chunks) == 1:
        return chunks[0]
    distances, rows = zip(*chunks)
    return np.concatenate(distances), np.concatenate(rows)
