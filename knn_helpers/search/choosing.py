"""Which quick method to use. A poor choice costs time, and never changes an answer."""

import timeit
from threading import Lock
from typing import Any

import numpy as np

from ..support.checks import Floats, Rows
from .shortlists import HAS_SCIPY, Mask, Method, Product, Scan, Shortlist, Tree, every_row

# A tree takes a dozen times as long over a row as the other methods, so it must skip the rest.
MOST_SEEN_BY_TREE = 1 / 12
# It looks at whole boxes of rows, which is like being asked for a few more.
EXTRA_ROWS = 3
# Building it takes as long as so many queries take by the other methods.
QUERIES_PER_TREE = {Product: 200, Scan: 40}
# With few columns it can always skip enough. It makes only about ten cuts, so with more columns
# than that it may cut the wrong ones. With many, a cut across one rules out too little.
FEW_COLUMNS, COLUMNS_CUT, MANY_COLUMNS = 3, 10, 32
# On a long list of wide rows, most are too close for float32 to call, and must be measured.
MOST_LISTED_BY_FLOAT32 = 1 / 16


class Plan:
    """What all the batches of one job share: a method, and how many rows to ask it for."""

    def __init__(self, method: Method, width: int) -> None:
        self.method = method
        self.width = self.least_width = width

    def learn(self, rival_counts: Rows) -> None:
        """Make the next batch's lists long enough for 19 in 20 of this batch's queries."""
        usual = np.sort(rival_counts)[len(rival_counts) * 19 // 20]
        self.width = max(self.least_width, int(usual) + 1)


class Methods:
    """The methods for one table. Each is built when it is first chosen, and then kept."""

    def __init__(self, features: Floats, k: int, p: float) -> None:
        self.features, self.k, self.p = features, k, p
        self.queries_so_far = 0
        self._suits_tree: bool | None = None
        self._built: dict[Any, Method] = {}
        self._building = Lock()

    def choose(self, queries: Floats, width: int) -> Plan:
        """The plan to start with."""
        self.queries_so_far += len(queries)
        other = Product if self._product_serves(queries) else Scan
        use_tree = HAS_SCIPY and self._tree_pays(queries, width, other)
        return Plan(self._get(Tree) if use_tree else self._without_tree(queries, other), width)

    def retry(
        self, plan: Plan, method: Method, shortlist: Shortlist, unsure: Mask
    ) -> tuple[Method, int]:
        """The method and the width to try next, for the queries that a shortlist left unsure."""
        width = shortlist.rows.shape[1]
        # In clusters that lie far apart, float32 has too few digits to tell neighbours apart.
        blurred = unsure & (shortlist.lowest[:, -1] < 0.99 * shortlist.highest[:, -1])
        if isinstance(method, Product) and method.dtype is np.float32 and blurred.any():
            method = self._get(Product, np.float64)
            if blurred.mean() > 1 / 3:
                plan.method = method  # later batches need not try float32 first
            return method, width
        # Otherwise rows tie, and only a longer list reaches past them. A tree's work grows with
        # the list. The other methods score every row again, so they had better ask for plenty.
        return method, width * (2 if isinstance(method, Tree) else 4)

    def _product_serves(self, queries: Floats) -> bool:
        """It is Euclidean, but a gap of 0 or 1 is the same whatever power it is raised to."""
        if self.p == 2:
            return True
        roots_stay_apart = self.p <= 100  # a huge root brings every sum to 1
        return roots_stay_apart and _zeros_and_ones(queries) and _zeros_and_ones(self.features)

    def _tree_pays(self, queries: Floats, width: int, other: type[Product | Scan]) -> bool:
        rows, columns = self.features.shape
        if other is Scan and self.p not in (1, np.inf):
            return True  # a power is so slow to work out that it pays to skip any at all
        too_few_queries = self.queries_so_far < QUERIES_PER_TREE[other]
        too_few_rows = 2 * (width + EXTRA_ROWS) > MOST_SEEN_BY_TREE * rows
        if too_few_queries or too_few_rows or columns > MANY_COLUMNS:
            return False
        if columns <= FEW_COLUMNS:
            return True
        if self._suits_tree is None:  # finding out takes time, so do it once
            skips_enough = self._share_nearby(width) < MOST_SEEN_BY_TREE
            self._suits_tree = skips_enough and (
                columns <= COLUMNS_CUT or self._tree_wins_race(queries, width, other)
            )
        return self._suits_tree

    def _share_nearby(self, width: int) -> float:
        """The share of rows within twice the neighbours' distance: those a tree must look at.

        Each column doubles it, unless the column is narrow or repeats others, so try a sample.
        """
        from scipy.spatial.distance import cdist

        # Among so few rows, the second nearest is about as far as a shortlist's last row.
        step = (width + EXTRA_ROWS) // 2
        rows, others = self.features[::step].copy(), self.features[1::step]
        distances = cdist(others[:: 1 + len(others) // 12], rows, "minkowski", p=self.p)
        second_nearest = np.partition(distances, 1, axis=1)[:, 1:2]
        return float((distances <= 2 * second_nearest).mean())

    def _tree_wins_race(self, queries: Floats, width: int, other: type[Product | Scan]) -> bool:
        def seconds(method: Method, count: int) -> float:
            sample = self.features[:: len(self.features) // count]
            runs = timeit.repeat(lambda: method.shortlist(sample, width), number=1, repeat=2)
            return min(runs) / len(sample)

        # The tree may be far slower, so it gets few queries. A product needs more to get going.
        return seconds(self._get(Tree), 8) < seconds(self._without_tree(queries, other), 16)

    def _without_tree(self, queries: Floats, kind: type[Product | Scan]) -> Method:
        if kind is Scan:
            return self._get(Scan)
        rows, columns = self.features.shape
        if columns > MANY_COLUMNS and self.k > MOST_LISTED_BY_FLOAT32 * rows:
            return self._get(Product, np.float64)
        single = self._get(Product, np.float32)
        # float32 ends at 3e38, and has too few digits for a sum of very many columns.
        squares = single.largest_square, np.vdot(queries, queries), single.middle @ single.middle
        fits_float32 = max(squares) < 1e36 and columns < 100_000
        return single if fits_float32 else self._get(Product, np.float64)

    def _get(self, kind: Any, *dtype: Any) -> Any:
        with self._building:  # or each thread would build its own
            if (kind, dtype) not in self._built:
                self._built[kind, dtype] = kind(self.features, self.k, self.p, *dtype)
            return self._built[kind, dtype]


def _zeros_and_ones(table: Floats) -> bool:
    return every_row(lambda rows: (rows == 0) | (rows == 1), table)
