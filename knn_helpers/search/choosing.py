"""Which quick method to use. A poor choice costs time, and never changes an answer."""

from functools import cached_property

import numpy as np

from ..support.checks import Floats
from .methods import HAS_SCIPY, Method, Product, Scan, Tree, every_value

# What a tree needs before it can beat each of the other methods: enough queries to repay building
# it, and enough rows. And it takes many times as long over a row, so it must skip nearly all.
QUERIES_PER_TREE = {Product: 300, Scan: 40}
ROWS_PER_TREE = {Product: 1500, Scan: 200}
MOST_SEEN_BY_TREE = {Product: 1 / 20, Scan: 1 / 12}
EXTRA_ROWS = 4  # it looks at whole boxes of rows, which is like being asked for a few more
# With few columns it can always skip enough. It makes only about ten cuts, across the widest
# columns. With many columns, a cut across one rules out too little.
FEW_COLUMNS, COLUMNS_CUT, MANY_COLUMNS = 3, 10, 32
# On a long list of wide rows, most are too close for float32 to call, and must be measured.
MOST_LISTED_BY_FLOAT32 = 1 / 16
MOST_COLUMNS_IN_FLOAT32 = 100_000  # it has too few digits for a longer sum


class Methods:
    """The methods for one table. Each is built when it is first chosen, and then kept."""

    def __init__(self, features: Floats, k: int, p: float) -> None:
        self.features, self.k, self.p = features, k, p
        self.queries_so_far = 0

    def choose(self, queries: Floats) -> Method:
        self.queries_so_far += len(queries)
        other = Product if self._product_serves(queries) else Scan
        if HAS_SCIPY and self._tree_pays(other):
            return self._tree
        return self._product if other is Product else self._scan

    def _product_serves(self, queries: Floats) -> bool:
        """It is Euclidean, but a difference of 0 or 1 is the same whatever its power."""
        if self.p == 2:
            return True
        roots_stay_apart = self.p <= 100  # a huge root brings every sum to 1
        return roots_stay_apart and _zeros_and_ones(queries) and _zeros_and_ones(self.features)

    def _tree_pays(self, other: type[Product | Scan]) -> bool:
        rows, columns = self.features.shape
        if other is Scan and self.p not in (1, np.inf):
            return True  # a power is so slow to work out that it pays to skip any at all
        if self.queries_so_far < QUERIES_PER_TREE[other] or rows < ROWS_PER_TREE[other]:
            return False
        if columns > MANY_COLUMNS or self.k + EXTRA_ROWS > MOST_SEEN_BY_TREE[other] * rows:
            return False
        return columns <= FEW_COLUMNS or self._share_nearby < MOST_SEEN_BY_TREE[other]

    @cached_property
    def _share_nearby(self) -> float:
        """The share of rows that a tree must look at, judged from a sample.

        They are those within twice the neighbours' distance, in the columns that it cuts.
        """
        from scipy.spatial.distance import cdist

        # Among so few rows, the second nearest is about as far as a shortlist's last row.
        step = (self.k + EXTRA_ROWS) // 2
        rows, others = self.features[::step].copy(), self.features[1::step]
        others = others[:: 1 + len(others) // 12]
        distances = cdist(others, rows, "minkowski", p=self.p)
        second_nearest = np.partition(distances, 1, axis=1)[:, 1:2]
        if rows.shape[1] > COLUMNS_CUT:
            cut = np.ptp(rows[:: 1 + len(rows) // 256], axis=0).argsort()[-COLUMNS_CUT:]
            distances = cdist(others[:, cut], rows[:, cut], "minkowski", p=self.p)
        return float((distances <= 2 * second_nearest).mean())

    @cached_property
    def _tree(self) -> Tree:
        return Tree(self.features, self.p)

    @cached_property
    def _scan(self) -> Scan:
        return Scan(self.features, self.p)

    @cached_property
    def _product(self) -> Product:
        rows, columns = self.features.shape
        long_list = columns > MANY_COLUMNS and self.k > MOST_LISTED_BY_FLOAT32 * rows
        too_wide = columns >= MOST_COLUMNS_IN_FLOAT32
        return Product(self.features, np.float64 if long_list or too_wide else np.float32)


def _zeros_and_ones(table: Floats) -> bool:
    return every_value(lambda values: (values == 0) | (values == 1), table)
