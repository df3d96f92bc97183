"""Many queries at once: the same neighbours as `core`, ties included, but fast.

`core` measures every row and sorts them all. Nearly all of that work goes on rows that are
plainly too far away, so `Search._nearest` does this in its place:

1. A quick method lists a few more than k rows, and gives each a lowest and a highest possible
   distance. `shortlists.py` has the methods, and `choosing.py` picks one.
2. If a row that was left out could still be among the k nearest, it asks for a longer list.
   A list's length is called its `width`, as the lists of many queries make a table.
3. Where two rows on the list are too close to call, `core.length` measures them.

So a quick method can cost time, but it cannot change an answer. Around these steps, `copies.py`
lets equal rows be searched as one, `batches.py` shares out the queries and keeps the work easy
to stop, and `voting.py` counts the votes.
"""

import math
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from ..core import length
from ..support.checks import Floats, Rows
from . import batches, threads
from .batches import Sizes, in_pieces, pieces
from .choosing import Methods, Plan
from .copies import find_copies
from .shortlists import Mask, Shortlist
from .sorting import sort_with_rows

Result = TypeVar("Result")

# A gap is one subtraction, in one column, between a query and a row.
FEW_GAPS = 2**14  # up to this many, no method is quicker than `core`'s own
CACHED_GAPS = 2**16  # as many as the processor's cache holds
MANY_GAPS, MANY_LISTED = 2**23, 2**14  # less is done before threads could be started
MOST_LISTED = 2**17  # rows on one batch's shortlists: this, not the job's size, sets the memory


class Search:
    """Finds the k nearest rows of `features`, by the Minkowski distance with power p.

    >>> search = Search(np.array([[9.0], [1.0], [3.0]]), k=2, p=2)
    >>> search.in_batches(np.array([[2.0]]), lambda queries, rows: rows.tolist())
    [[[1, 2]]]
    """

    def __init__(self, features: Floats, k: int, p: float) -> None:
        self.features, self.k, self.p = features, k, p
        self.copies = find_copies(features)
        self.searched = self.copies.distinct if self.copies else features
        self.methods = Methods(self.searched, k, p)

    def in_batches(self, queries: Floats, use: Callable[[Floats, Rows], Result]) -> list[Result]:
        """What `use` makes of each batch of queries and their k rows, nearest first."""
        gaps, listed = len(queries) * self.features.size, len(queries) * self.k
        if gaps <= FEW_GAPS:
            distances = length(self.features - queries[:, None], self.p)
            return [use(queries, np.argsort(distances, kind="stable")[:, : self.k])]
        # Enough distinct rows to make up k, and one more to show whether the k-th is clear.
        width = math.ceil(self.k * len(self.searched) / len(self.features)) + 1
        with threads.take_cores() as cores:
            plan = self.methods.choose(queries, width)
            return batches.run(
                lambda batch: use(batch, self._nearest(batch, plan)),
                queries,
                cores if gaps > MANY_GAPS or listed > MANY_LISTED else 1,
                Sizes(plan.method.least_batch, plan.method.safe_batch, MOST_LISTED // (self.k + 1)),
            )

    def distances(self, queries: Floats, rows: Rows) -> Floats:
        """From each query to each of its own rows, exactly as `core` measures."""
        asking = np.repeat(np.arange(len(queries)), rows.shape[1])
        return self._measure(self.features, queries, asking, rows.ravel()).reshape(rows.shape)

    def _nearest(self, queries: Floats, plan: Plan) -> Rows:
        """Steps 1 and 2: lengthen the shortlists until each is sure to hold the k nearest rows."""
        nearest = np.empty((len(queries), self.k), np.intp)
        rival_counts = np.empty(len(queries), np.intp)
        to_do = [(np.arange(len(queries)), plan.method, plan.width)]
        while to_do:
            waiting, method, width = to_do.pop()
            for asking in pieces(waiting, MOST_LISTED // width):
                shortlist = method.shortlist(queries[asking], width)
                rivals = self._rivals(shortlist)
                rival_counts[asking] = rivals.sum(axis=1)
                # If even the last row on the list is a rival, so may be some that were left out.
                sure = ~rivals[:, -1] | (rivals.shape[1] == len(self.searched))
                if not sure.all():
                    next_try = self.methods.retry(plan, method, shortlist, ~sure)
                    to_do.append((asking[~sure], *next_try))
                    asking, shortlist, rivals = asking[sure], shortlist.only(sure), rivals[sure]
                if sure.any():
                    nearest[asking] = self._put_in_order(queries[asking], shortlist, rivals)
        plan.learn(rival_counts)
        return nearest

    def _rivals(self, shortlist: Shortlist) -> Mask:
        """The first k rows all lie within some reach. Any row that may be nearer is a rival."""
        if self.copies:
            reach = self.copies.reach(shortlist, self.k)
        else:
            reach = shortlist.highest[:, self.k - 1, None]
        return shortlist.lowest < reach

    def _put_in_order(self, queries: Floats, shortlist: Shortlist, rivals: Mask) -> Rows:
        """Step 3: measure the rivals whose possible distances overlap, and sort again."""
        # Where a row overlaps no other, its lowest distance ranks it as well as the true one.
        rows, distances = shortlist.rows, shortlist.lowest
        overlaps_next = (shortlist.highest[:, :-1] > shortlist.lowest[:, 1:]) & rivals[:, 1:]
        if overlaps_next.any():
            too_close = np.zeros(rows.shape, bool)
            too_close[:, :-1] = overlaps_next
            too_close[:, 1:] |= overlaps_next
            counts = too_close.sum(axis=1)
            asking = np.repeat(np.arange(len(queries)), counts)
            distances[too_close] = self._measure(self.searched, queries, asking, rows[too_close])
            changed = counts > 0
            distances[changed], rows[changed] = sort_with_rows(distances[changed], rows[changed])
        return self.copies.nearest(distances, rows, self.k) if self.copies else rows[:, : self.k]

    def _measure(self, table: Floats, queries: Floats, asking: Rows, rows: Rows) -> Floats:
        """The distance of each pair: query number asking[i], and row number rows[i]."""

        def measure(asking: Rows, rows: Rows) -> Floats:
            differences = table.take(rows, axis=0)
            differences -= queries.take(asking, axis=0)
            return length(differences, self.p)

        return in_pieces(measure, CACHED_GAPS // table.shape[1], asking, rows)

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds only the rows and settings. Trees and the like are built again."""
        return Search, (self.features, self.k, self.p)
