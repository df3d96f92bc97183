"""Many queries at once: the same neighbours as `core`, ties included, but fast.

`core` measures every row and sorts them all. Nearly all of that work goes on rows that are
plainly too far away, so `Search._nearest` does this in its place:

1. A quick method lists a few more than k rows, and gives each a lowest and a highest possible
   distance. `shortlists.py` has the methods, and `choosing.py` picks one.
2. If a row that was left out could still be among the k nearest, it asks for a longer list.
3. Where two rows on the list are too close to call, `core.length` measures them.

So a quick method can cost time, but it cannot change an answer. Around these steps, `copies.py`
lets equal rows be searched as one, `batches.py` shares out the queries and keeps the work easy
to stop, and `voting.py` counts the votes.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from ..core import length
from ..support.checks import Floats, Rows
from . import batches, threads
from .batches import in_pieces
from .choosing import Methods, Plan
from .copies import find_copies
from .shortlists import Mask, Shortlist
from .sorting import sort_with_rows

Result = TypeVar("Result")

TINY_JOB = 2**14  # up to this many subtractions, no method is quicker than `core`'s own
WORTH_THREADS = 2**20  # pairs of a query and a row. Fewer are done before threads have started.
MOST_LISTED = 2**17  # rows on one batch's shortlists: this, not the job's size, sets the memory
MOST_GAPS = 2**16  # subtractions done at a time, few enough to stay in the processor's cache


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
        if len(queries) * self.features.size <= TINY_JOB:
            distances = length(self.features - queries[:, None], self.p)
            return [use(queries, np.argsort(distances, kind="stable")[:, : self.k])]
        # One row more than we need shows whether the k-th is clear of all the rest.
        width = 1 + int(np.ceil(self.k * len(self.searched) / len(self.features)))
        with threads.take_cores() as cores:
            plan = self.methods.choose(queries, width)
            return batches.run(
                lambda batch: use(batch, self._nearest(batch, plan)),
                queries,
                cores=cores
                if len(queries) * (len(self.searched) + 50 * self.k) > WORTH_THREADS
                else 1,
                safe_size=plan.method.safe_batch,
                largest_size=MOST_LISTED // (self.k + 1),
            )

    def distances(self, queries: Floats, rows: Rows) -> Floats:
        """From each query to each of its own rows, exactly as `core` measures."""
        asking = np.repeat(np.arange(len(queries)), rows.shape[1])
        return self._measure(self.features, queries, asking, rows.ravel()).reshape(rows.shape)

    def _nearest(self, queries: Floats, plan: Plan) -> Rows:
        """Steps 1 and 2: lengthen the shortlists until each is sure to hold the k nearest rows."""
        if len(queries) > (most := max(1, MOST_LISTED // plan.width)):
            return in_pieces(lambda some: self._nearest(some, plan), most, queries)
        shortlist = plan.method.shortlist(queries, plan.width)
        # At least k rows lie within `reach`. Only a row that may be nearer than that is a rival.
        if self.copies:
            reach = self.copies.reach(shortlist, self.k)
        else:
            reach = shortlist.highest[:, self.k - 1, None]
        rivals = shortlist.lowest < reach
        unsure = rivals[:, -1] & (rivals.shape[1] < len(self.searched))
        retry = self.methods.revise(plan, shortlist, rivals, unsure)
        if retry is None:
            return self._put_in_order(queries, shortlist, rivals)
        nearest, sure = np.empty((len(queries), self.k), np.intp), ~unsure
        nearest[unsure] = self._nearest(queries[unsure], retry)
        if sure.any():
            nearest[sure] = self._put_in_order(queries[sure], shortlist.only(sure), rivals[sure])
        return nearest

    def _put_in_order(self, queries: Floats, shortlist: Shortlist, rivals: Mask) -> Rows:
        """Step 3: measure the rivals whose possible distances overlap, and sort again."""
        rows, distances = shortlist.rows, shortlist.lowest  # for the others, this ranks rightly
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

        return in_pieces(measure, MOST_GAPS // table.shape[1], asking, rows)

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds only the rows and settings. Trees and the like are built again."""
        return Search, (self.features, self.k, self.p)
