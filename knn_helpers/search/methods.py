"""Three quick ways to list the rows that are near a query: a tree, a scan and a product."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from importlib.util import find_spec
from itertools import chain
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..core import length
from ..support.checks import Floats, Rows
from .batches import pieces
from .shortlists import MOST_LISTED, Piles, Scores, Shortlist, in_order

HAS_SCIPY = find_spec("scipy") is not None  # Python in a browser has only NumPy

# Subtractions that take a tenth of a second at worst, and multiplications in a matrix product.
SAFE_DIFFERENCES, SAFE_PRODUCTS = 2**22, 2**32
CACHED_SCORES, MOST_SCORES = 2**19, 2**24  # what the cache holds, and what we let memory hold
FEWEST_QUERIES = 32  # at a time, to repay reading the table


class Tree:
    """A k-d tree cuts space into boxes, and skips the boxes that are far from the query."""

    def __init__(self, features: Floats, p: float) -> None:
        from scipy.spatial import KDTree  # slow to import, and small jobs never need it

        self.features, self.p = features, p
        self.least_batch, self.safe_batch = 1, min(100, SAFE_DIFFERENCES // features.size)
        self.tree: Any = KDTree(features, leafsize=32, balanced_tree=False, compact_nodes=False)
        self.spare_rows = 1  # asked for beyond the k-th, to see past the rows that tie with it

    def shortlists(self, queries: Floats, k: int) -> Iterator[Shortlist]:
        to_do = [(np.arange(len(queries)), k + self.spare_rows)]
        while to_do:
            waiting, width = to_do.pop()
            if width >= len(self.features):
                for shortlist in Scan(self.features, self.p).shortlists(queries[waiting], k):
                    yield shortlist._replace(asking=waiting[shortlist.asking])
                continue
            for numbers in pieces(waiting, MOST_LISTED // width):
                distances, rows = self.tree.query(queries[numbers], width, p=self.p)
                margins = _rounding_margins(distances[:, k - 1], self.p)
                near = distances <= (distances[:, k - 1] + margins)[:, None]
                # If even the last row is that near, so may be some that were left out.
                unsure = near[:, -1].copy()
                if unsure.any():
                    to_do.append((numbers[unsure], 2 * width))
                    near[unsure] = False
                counts = near.sum(axis=1)
                if not unsure.all():
                    yield Shortlist(
                        numbers.repeat(counts), rows[near], distances[near], margins.repeat(counts)
                    )
                if len(waiting) == len(queries):  # next time, ask for enough for nine in ten
                    needed = np.sort(np.where(unsure, 2 * width, counts))
                    self.spare_rows = int(needed[len(needed) * 9 // 10]) + 1 - k


class Scan:
    """Every distance, worked out in compiled code. It suits any data and any metric."""

    def __init__(self, features: Floats, p: float) -> None:
        self.features, self.p = features, p
        self.least_batch, self.safe_batch = 4, SAFE_DIFFERENCES // features.size

    def shortlists(self, queries: Floats, k: int) -> Iterator[Shortlist]:
        return in_order(self._shortlists(queries, k))

    def _shortlists(self, queries: Floats, k: int) -> Iterator[Shortlist]:
        rows = len(self.features)
        # Chebyshev only picks the largest difference, and Manhattan only adds them up.
        exact = self.p == np.inf or (self.p == 1 and self._is_round and _is_round(queries))
        for numbers in pieces(np.arange(len(queries)), _step(rows, FEWEST_QUERIES)):
            piles = Piles(partial(self._measure, queries[numbers]), rows, len(numbers), k, float)
            margins = _rounding_margins(piles.bound, self.p)
            if exact and piles.bound.max() < 2**50:  # a larger sum has no digits left for quarters
                margins[:] = 0
            yield from piles.shortlists(numbers, margins)

    def _measure(self, queries: Floats, out: Floats) -> None:
        if HAS_SCIPY:
            from scipy.spatial.distance import cdist

            cdist(self.features, queries, "minkowski", p=self.p, out=out)
        else:
            out.T[:] = [length(self.features - query, self.p) for query in queries]

    @cached_property
    def _is_round(self) -> bool:
        return _is_round(self.features)


class Product:
    """|q - x|² = |q|² - 2 q·x + |x|², so one matrix product ranks rows by Euclidean distance.

    Nothing is quicker on a processor, above all in float32. But taking one large number from
    another loses digits, so we measure from the middle of the table, and allow for the loss.
    """

    def __init__(self, features: Floats, dtype: type[np.floating[Any]]) -> None:
        self.features, self.is_round = features, _is_round(features)
        # A product reads the whole table, so a wide table needs many queries at a time.
        self.least_batch = _step(len(features), max(FEWEST_QUERIES, features.shape[1]))
        self.safe_batch = SAFE_PRODUCTS // features.size
        sample = np.sort(features[:: 1 + len(features) // 16], axis=0)
        self.middle = sample[len(sample) // 2]
        self.prepared = self._prepare(dtype)
        self._changing = Lock()

    def shortlists(self, queries: Floats, k: int) -> Iterator[Shortlist]:
        are_round = self.is_round and _is_round(queries)
        steps = pieces(np.arange(len(queries)), self.least_batch)
        lists = (self._shortlists(queries[numbers], numbers, k, are_round) for numbers in steps)
        return in_order(chain.from_iterable(lists))

    def _shortlists(
        self, queries: Floats, numbers: Rows, k: int, are_round: bool
    ) -> Iterator[Shortlist]:
        table, largest = self.prepared
        asking, squares = self._from_middle(queries, table.dtype)
        single = table.dtype == np.float32
        if single and max(largest, squares.max()) > 1e36:  # it ends at 3e38
            return self._in_float64(queries, numbers, k, are_round)
        asking *= -2
        asking[:, -1] = 1  # so the product adds |x|² too. |q|² is the same for every row
        piles = Piles(partial(np.matmul, table, asking.T), len(table), len(asking), k, table.dtype)
        if are_round and largest + squares.max() < 2**18:
            return piles.shortlists(numbers, np.zeros(len(queries)))  # nothing was rounded
        sums = np.maximum(piles.bound + squares, 0)
        margins = 2 * _largest_error(table, sums, squares, largest)
        # In clusters that lie far apart, float32 has too few digits to tell neighbours apart.
        blurred = single & (margins > 0.005 * sums)
        too_close = piles.lowest[blurred] <= (piles.bound + margins)[blurred, None]
        if np.count_nonzero(too_close) > (2 * k + 8) * len(queries):
            return self._in_float64(queries, numbers, k, are_round)
        return piles.shortlists(numbers, margins)

    def _in_float64(self, *job: Any) -> Iterator[Shortlist]:
        """Do the job again with more digits, and keep to them from now on."""
        with self._changing:  # or each thread would make its own
            if self.prepared[0].dtype == np.float32:
                self.prepared = self._prepare(np.float64)
        return self._shortlists(*job)

    def _prepare(self, dtype: Any) -> tuple[Scores, float]:
        """The table to multiply by, and the largest of its rows' squares."""
        table, squares = self._from_middle(self.features, dtype)
        return table, float(squares.max())

    @np.errstate(over="ignore")  # `_shortlists` looks at the squares before it trusts float32
    def _from_middle(self, table: Floats, dtype: Any) -> tuple[Scores, Floats]:
        """The table measured from the middle, with its rows' squares beside it, and those alone."""
        result = np.empty((len(table), table.shape[1] + 1), dtype)
        moved = np.subtract(table, self.middle, out=result[:, :-1], casting="same_kind")
        result[:, -1] = np.einsum("ij,ij->i", moved, moved)
        return result, result[:, -1].astype(float)


Method = Tree | Scan | Product


def every_value(test: Callable[[Floats], NDArray[np.bool_]], table: Floats) -> bool:
    """Whether the whole table passes a test. Most tables fail in the first row, so start there."""
    step = 2**14 // table.shape[1]  # few enough values to stay in the cache
    return bool(test(table[:1]).all()) and all(test(piece).all() for piece in pieces(table, step))


def _is_round(table: Floats) -> bool:
    """Whether it holds only whole numbers, halves and quarters, which add up exactly."""
    return every_value(lambda values: (quarters := 4 * values) == np.rint(quarters), table)


def _step(rows: int, fewest: int) -> int:
    """How many queries to score at a time: what fits in the cache, or `fewest` if memory allows."""
    return max(1, CACHED_SCORES // rows, min(fewest, MOST_SCORES // rows))


def _largest_error(table: Scores, sums: Floats, query_squares: Floats, largest: float) -> Floats:
    """How far the product can be from `core`, for sums of squares up to a little over these."""
    # A row that is near the query cannot be much further from the middle than the query is.
    row_squares = np.minimum(3 * (query_squares + sums), largest)
    # Each addition may be half a digit out. Ours work on far larger numbers than core's.
    limits = np.finfo(table.dtype)
    ours = float(limits.eps) / 2 * (query_squares + 3 * row_squares) + 4 * float(limits.tiny)
    textbook = np.finfo(float).eps * sums
    return 1.25 * (table.shape[1] + 8) * (ours + textbook)


def _rounding_margins(distances: Floats, p: float) -> Floats:
    """SciPy may differ from `core` in the last digits, or where a power does not fit a float."""
    too_small, too_large = (1e-300, 1e300) if p == np.inf else (1e-300 ** (1 / p), 1e300 ** (1 / p))
    margins = 2 * (1e-9 * distances + too_small)
    return np.where(distances + margins < too_large, margins, np.inf)
