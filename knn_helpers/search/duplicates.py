"""Answers to a survey repeat: thousands of rows may be duplicates of a few. Search those few."""

import math
from collections.abc import Callable

import numpy as np

from ..support.checks import Floats, Rows
from ..support.numbering import number_as_met
from .batches import in_pieces

FEWEST_ROWS = 2000  # a smaller table is searched in less time than it takes to find them
MOST_UNPACKED = 2**18  # row numbers held at a time


class Duplicates:
    """The distinct rows of a table, in order of first appearance, and the duplicates of each."""

    def __init__(self, features: Floats) -> None:
        groups, _ = number_as_met(_first_equal_rows(features))
        self.counts = np.bincount(groups)
        self.starts = self.counts.cumsum() - self.counts
        # Row numbers, group by group. NumPy sorts a small type of whole number far quicker.
        self.members = groups.astype(np.min_scalar_type(len(self.counts))).argsort(kind="stable")
        self.distinct = features[self.members[self.starts]]

    def nearest(
        self, queries: Floats, k: int, search: Callable[[Floats, int], tuple[Floats, Rows]]
    ) -> Rows:
        """Each query's k nearest rows. `search` finds so many distinct rows, with distances."""
        nearest, waiting = np.empty((len(queries), k), np.intp), np.arange(len(queries))
        most = min(k, len(self.distinct))  # always enough, but far fewer will usually do
        width = math.ceil(1.5 * k * len(self.distinct) / len(self.members)) + 1
        while len(waiting):
            width = most if 2 * width > most else width
            distances, groups = search(queries[waiting], width)
            # Rows that were left out may tie with the last, so count only those before it.
            before_last = (self.counts[groups] * (distances < distances[:, -1:])).sum(axis=1)
            sure = (before_last >= k) | (width == most)
            if sure.any():
                nearest[waiting[sure]] = self._first_rows(distances[sure], groups[sure], k)
            waiting, width = waiting[~sure], max(2 * width, 16)
        return nearest

    def _first_rows(self, distances: Floats, groups: Rows, k: int) -> Rows:
        """Turn each query's distinct rows, nearest first, into its k nearest rows of the table."""
        counts = self.counts[groups]
        # How many rows are nearer than each group? Groups that tie get the same number.
        nearer = counts.cumsum(axis=1) - counts
        nearer[:, 1:] *= distances[:, 1:] != distances[:, :-1]
        nearer = np.maximum.accumulate(nearer, axis=1)
        wanted = np.clip(k - nearer, 0, counts)
        step = MOST_UNPACKED // wanted.sum(axis=1).max()
        return in_pieces(lambda *some: self._unpack(k, *some), step, groups, nearer, wanted)

    def _unpack(self, k: int, groups: Rows, nearer: Rows, wanted: Rows) -> Rows:
        """List the wanted duplicates of every group in one long line, and take k for each query."""
        places = wanted.cumsum().reshape(wanted.shape) - wanted  # where each group begins
        shifts = np.repeat(self.starts[groups] - places, wanted.ravel())
        rows = self.members[shifts + np.arange(len(shifts))]
        # Duplicates of tied groups must be merged in row order. So sort one number
        # that has the rank in its high digits and the row in its low digits.
        ranks = np.repeat((places[:, :1] + nearer) * np.int64(len(self.members)), wanted.ravel())
        rows = (np.sort(ranks + rows, kind="stable") - ranks).astype(np.intp)
        return rows[places[:, :1] + np.arange(k)]


def find_duplicates(features: Floats) -> Duplicates | None:
    """The table's duplicates, or None if a sample shows too few to be worth the trouble."""
    if len(features) < FEWEST_ROWS:
        return None
    # As with shared birthdays, a small sample is enough: were each row in the table twice,
    # a sample of this size would hold about 18 pairs.
    size = int(6 * len(features) ** 0.5)
    sample = features[np.random.default_rng(0).choice(len(features), size, replace=False)]
    return Duplicates(features) if size - len(np.unique(_checksums(sample))) >= 12 else None


def _checksums(table: Floats) -> Floats:
    """One number for each row. Duplicates share it, and other rows hardly ever do."""
    return np.einsum("ij,j->i", table, np.sin(1 + np.arange(table.shape[1])))


def _first_equal_rows(features: Floats) -> Rows:
    """For each row, the number of the first row that equals it."""
    groups, checksums = number_as_met(_checksums(features))
    numbers, firsts = np.arange(len(features)), np.full(len(checksums), len(features))
    np.minimum.at(firsts, groups, numbers)
    firsts = firsts[groups]
    # A row that shares a checksum only by chance stands alone.
    equal = in_pieces(
        lambda rows, firsts: (rows == features.take(firsts, axis=0)).all(axis=1),
        2**16 // features.shape[1],
        features,
        firsts,
    )
    return np.where(equal, firsts, numbers)
