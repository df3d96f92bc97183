"""Three quick ways to list the rows that are near a query: a tree, a scan and a product."""

from collections.abc import Callable
from functools import cached_property
from importlib.util import find_spec
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..core import length
from ..support.checks import Floats, Rows
from .batches import pieces
from .sorting import smallest

Mask = NDArray[np.bool_]
HAS_SCIPY = find_spec("scipy") is not None  # Python in a browser has only NumPy

# Subtractions that take a tenth of a second at worst, and multiplications in a matrix product.
SAFE_GAPS, SAFE_PRODUCTS = 2**22, 2**32
CACHE_BYTES, MOST_SCORES = 2**20, 2**24  # what the cache holds, and what we let memory hold
LONG_ROW = 16  # with more columns, reading the table costs a scan more than its arithmetic
TREE_STEP = 512  # queries in one call to the tree, which cannot be interrupted


class Shortlist(NamedTuple):
    """For each query, some rows, and the lowest and the highest that their distances can be.

    Both rise along the list, and no row that was left out is nearer than the last `lowest`.
    They are equal only if the method is exact. Ties then get no second look, so it must list at
    least k rows, with tied ones in `core`'s order.
    """

    rows: Rows
    lowest: Floats
    highest: Floats

    def only(self, queries: Mask) -> "Shortlist":
        return Shortlist(self.rows[queries], self.lowest[queries], self.highest[queries])


class Tree:
    """A k-d tree cuts space into boxes, and skips the boxes that are far from the query."""

    def __init__(self, features: Floats, k: int, p: float) -> None:
        from scipy.spatial import KDTree  # slow to import, and small jobs never need it

        self.features, self.k, self.p = features, k, p
        self.least_batch, self.safe_batch = 1, SAFE_GAPS // features.size
        self.tree = KDTree(features, leafsize=32, balanced_tree=False, compact_nodes=False)

    def shortlist(self, queries: Floats, width: int) -> Shortlist:
        if width >= len(self.features):
            return Scan(self.features, self.k, self.p).shortlist(queries, width)
        found = [self.tree.query(some, width, p=self.p) for some in pieces(queries, TREE_STEP)]
        distances, rows = map(np.concatenate, zip(*found))
        # For a distance that overflows, the tree names a row past the last one.
        rows = np.minimum(rows, len(self.features) - 1)
        return _allow_for_rounding(rows, distances, self.p)


class Scan:
    """Every distance, worked out in compiled code. It suits any data and any metric."""

    def __init__(self, features: Floats, k: int, p: float) -> None:
        self.features, self.k, self.p = features, k, p
        self.least_batch, self.safe_batch = 1, SAFE_GAPS // features.size

    def shortlist(self, queries: Floats, width: int) -> Shortlist:
        count, columns = self.features.shape
        step = CACHE_BYTES // self.features[:, 0].nbytes
        distances, rows = smallest(
            self._measure,
            queries,
            width=_with_spares(max(width, self.k), count),
            step=min(max(step, LONG_ROW), MOST_SCORES // count) if columns > LONG_ROW else step,
        )
        # Chebyshev only picks the largest gap, and Manhattan only adds gaps up.
        if self.p == np.inf or (self.p == 1 and self._is_round and _are_round(queries).all()):
            return Shortlist(rows, distances, distances)
        return _allow_for_rounding(rows, distances, self.p)

    def _measure(self, queries: Floats) -> Floats:
        if not HAS_SCIPY:
            return np.array([length(self.features - query, self.p) for query in queries])
        from scipy.spatial.distance import cdist

        if queries.shape[1] <= LONG_ROW:
            return cdist(queries, self.features, "minkowski", p=self.p)
        # SciPy reads its second table again for each row of its first, so the large one goes first.
        return np.ascontiguousarray(cdist(self.features, queries, "minkowski", p=self.p).T)

    @cached_property
    def _is_round(self) -> bool:
        return _is_round(self.features)


class Product:
    """|q - x|² = |q|² - 2 q·x + |x|², so one matrix product gives every Euclidean distance.

    Nothing is quicker on a processor, above all in float32. But taking one large number from
    another loses digits, so we measure from the middle of the table, and allow for the loss.
    """

    def __init__(self, features: Floats, k: int, p: float, dtype: type[np.floating[Any]]) -> None:
        self.k, self.p, self.dtype = k, p, dtype
        # A product reads the whole table, so a wide table needs many queries at a time.
        self.least_batch = min(features.shape[1] // 8, MOST_SCORES // len(features))
        self.safe_batch = SAFE_PRODUCTS // features.size
        sample = np.sort(features[:: 1 + len(features) // 32], axis=0)
        self.middle = sample[len(sample) // 2]
        self.table, squares = self._from_middle(features)
        self.table[:, -1] = squares  # a query has a 1 here, so the product adds |x|² too
        self.largest_square = float(squares.max())
        self.is_round = _is_round(features)

    def shortlist(self, queries: Floats, width: int) -> Shortlist:
        asking, squares = self._from_middle(queries)
        asking *= -2
        asking[:, -1] = 1
        count, columns = self.table.shape
        # As many queries at a time as fit in the cache, but enough to repay reading the table.
        step = max(CACHE_BYTES // self.table[:, 0].nbytes, 16, columns)
        scores, rows = smallest(
            lambda some: some @ self.table.T,
            asking,
            width=_with_spares(max(width, self.k) if self.is_round else width, count),
            step=min(step, MOST_SCORES // count),
        )
        query_squares = squares.astype(float)[:, None]
        sums = np.maximum(scores + query_squares, 0)
        error = self._largest_error(sums, query_squares)
        if self.is_round:
            # Small round numbers are multiplied and added with no rounding at all.
            small = query_squares[:, 0] + self.largest_square < 2**18
            error[small & _are_round(queries)] = 0
        root = 1 / self.p
        return Shortlist(rows, np.maximum(sums - error, 0) ** root, (sums + error) ** root)

    def _largest_error(self, sums: Floats, query_squares: Floats) -> Floats:
        """How far a sum of squares from the product can be from the one that `core` gets."""
        # A row that is near the query cannot be much further from the middle than the query is.
        row_squares = np.minimum(3 * (query_squares + sums), self.largest_square)
        # Each addition may get the last digit wrong. Ours work on far larger numbers than core's.
        limits = np.finfo(self.dtype)
        ours = float(limits.eps) * (query_squares + 2 * row_squares) + 4 * float(limits.tiny)
        textbook = np.finfo(float).eps * sums
        return (self.table.shape[1] + 8) * (ours + textbook)

    @np.errstate(over="ignore")  # `choosing.py` looks at `largest_square` before it uses us
    def _from_middle(self, table: Floats) -> tuple[NDArray[Any], NDArray[Any]]:
        """The table measured from the middle, with a spare column, and each row's square."""
        result = np.zeros((len(table), table.shape[1] + 1), self.dtype)
        moved = np.subtract(table, self.middle, out=result[:, :-1], casting="same_kind")
        return result, np.einsum("ij,ij->i", moved, moved)


Method = Tree | Scan | Product


def every_row(test: Callable[[Floats], Mask], table: Floats) -> bool:
    """Whether the whole table passes a test. Most tables fail in the first row, so start there."""
    step = CACHE_BYTES // 4 // table[0].nbytes  # the test needs room too
    return bool(test(table[:1]).all()) and all(test(piece).all() for piece in pieces(table, step))


def _are_round(table: Floats) -> Mask:
    """Which rows hold only whole numbers, halves and quarters, small enough to add up exactly."""
    quarters = 4 * table
    return ((quarters == np.rint(quarters)) & (np.abs(quarters) < 2**30)).all(axis=1)


def _is_round(table: Floats) -> bool:
    return every_row(_are_round, table)


def _with_spares(width: int, rows: int) -> int:
    """Once every row has a score, a few more on the list cost far less than a second try."""
    return min(width + width // 8 + 2, rows)


def _allow_for_rounding(rows: Rows, distances: Floats, p: float) -> Shortlist:
    """SciPy may differ from `core` in the last digits, or where gap ** p does not fit a float."""
    too_small, too_large = (1e-300, 1e300) if p == np.inf else (1e-300 ** (1 / p), 1e300 ** (1 / p))
    lowest = np.minimum(distances, too_large) * (1 - 1e-9) - too_small
    return Shortlist(rows, lowest, distances * (1 + 1e-9) + too_small)
