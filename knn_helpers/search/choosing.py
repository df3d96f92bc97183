"""Which quick method to use. A poor choice costs time, and never changes an answer."""

from threading import Lock
from typing import Any

import numpy as np

from ..support.checks import Floats
from .shortlists import Mask, Method, Product, Scan, Shortlist, Tree, every_row

# A tree takes a dozen times as long over a row as the other methods, so it must skip the rest.
MOST_SEEN_BY_TREE = 1 / 12
# With few columns it always can. With many, a cut across one of them rules out too little.
FEW_COLUMNS, MANY_COLUMNS = 3, 32
# It looks at whole boxes of rows, which is like being asked for a few more.
EXTRA_ROWS = 3
# Building it takes as long as so many queries take by the other methods.
QUERIES_PER_TREE = {Product: 200, Scan: 40}


class Plan:
    """A method, and how many rows to ask it for."""

    def __init__(self, method: Method, width: int) -> None:
        self.method = method
        self.width = self.least_width = width


class Methods:
    """The methods for one table. Each is built when it is first chosen, and then kept."""

    def __init__(self, features: Floats, k: int, p: float) -> None:
        self.features, self.k, self.p = features, k, p
        self.queries_so_far = 0
        self._built: dict[Any, Method] = {}
        self._building = Lock()

    def choose(self, queries: Floats, width: int) -> Plan:
        """The plan to start with."""
        self.queries_so_far += len(queries)
        other = Product if self._product_serves(queries) else Scan
        if self._tree_pays(queries, width, other):
            return Plan(self._get(Tree), width)
        return Plan(self._product_for(queries) if other is Product else self._get(Scan), width)

    def revise(self, plan: Plan, shortlist: Shortlist, rivals: Mask, unsure: Mask) -> Plan | None:
        """The plan for the unsure queries, if any. Later batches learn from this one too."""
        method, width = plan.method, rivals.shape[1]
        if not unsure.any():
            plan.width = max(plan.least_width, min(plan.width, int(rivals.any(axis=0).sum()) + 1))
            return None
        # In clusters that lie far apart, float32 has too few digits to tell neighbours apart.
        blurred = shortlist.lowest[unsure, -1] < 0.99 * shortlist.highest[unsure, -1]
        if isinstance(method, Product) and method.dtype is np.float32 and blurred.any():
            retry = Plan(self._get(Product, np.float64), plan.width)
            if blurred.sum() > len(unsure) / 3:
                plan.method = retry.method
            return retry
        # Otherwise rows tie, and only a longer list will reach past them.
        if unsure.mean() > 1 / 8:
            plan.width = width + width // 4 + 2
        return Plan(method, 2 * width + 4)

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
        return columns <= FEW_COLUMNS or self._share_nearby(queries, width) < MOST_SEEN_BY_TREE

    def _share_nearby(self, queries: Floats, width: int) -> float:
        """The share of rows within twice the neighbours' distance: those a tree would look at.

        Each column doubles it, unless the column is narrow or repeats others, so try a sample.
        """
        from scipy.spatial.distance import cdist

        # Among so few rows, the second nearest is about as far as a shortlist's last row.
        rows = np.ascontiguousarray(self.features[:: (width + EXTRA_ROWS) // 2])
        distances = cdist(queries[:: 1 + len(queries) // 12], rows, "minkowski", p=self.p)
        second_nearest = np.partition(distances, 1, axis=1)[:, 1:2]
        return float((distances <= 2 * second_nearest).mean())

    def _product_for(self, queries: Floats) -> Method:
        single = self._get(Product, np.float32)
        # float32 ends at 3e38, and has too few digits for a sum of very many columns.
        largest = max(
            single.largest_square, np.vdot(queries, queries), single.middle @ single.middle
        )
        fits_float32 = largest < 1e36 and queries.shape[1] < 100_000
        return single if fits_float32 else self._get(Product, np.float64)

    def _get(self, kind: Any, *dtype: Any) -> Any:
        with self._building:  # or each thread would build its own
            if (kind, dtype) not in self._built:
                self._built[kind, dtype] = kind(self.features, self.k, self.p, *dtype)
            return self._built[kind, dtype]


def _zeros_and_ones(table: Floats) -> bool:
    return every_row(lambda rows: (rows == 0) | (rows == 1), table)
