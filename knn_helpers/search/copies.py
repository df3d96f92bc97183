"""Answers to a survey repeat: thousands of rows may be copies of a few. Search those few."""

import numpy as np

from ..support.checks import Floats, Rows
from ..support.numbering import number_as_met
from .batches import in_pieces
from .shortlists import Shortlist

FEWEST_ROWS = 1000  # a smaller table is searched in less time than it takes to find its copies
MOST_UNPACKED = 2**18  # row numbers held at a time


class Copies:
    """The distinct rows of a table, in order of first appearance, and the copies of each."""

    def __init__(self, features: Floats) -> None:
        groups, _ = number_as_met(_first_copies(features))
        self.counts = np.bincount(groups)
        self.starts = self.counts.cumsum() - self.counts
        # Row numbers, group by group. NumPy sorts a small type of whole number far quicker.
        self.members = groups.astype(np.min_scalar_type(len(self.counts))).argsort(kind="stable")
        self.distinct = features[self.members[self.starts]]

    def reach(self, shortlist: Shortlist, k: int) -> Floats:
        """For each query, a distance within which its shortlist has k rows, counting copies."""
        enough = self.counts[shortlist.rows].cumsum(axis=1) >= k
        return np.where(enough, shortlist.highest, np.inf).min(axis=1, keepdims=True)

    def nearest(self, distances: Floats, groups: Rows, k: int) -> Rows:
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
        """List the wanted copies of every group in one long line, and take k for each query."""
        places = wanted.cumsum().reshape(wanted.shape) - wanted  # where each group begins
        shifts = np.repeat(self.starts[groups] - places, wanted.ravel())
        rows = self.members[shifts + np.arange(len(shifts))]
        # Copies of tied groups must be merged in row order. As in `sorting.py`, sort one number
        # that has the rank in its high digits and the row in its low digits.
        ranks = np.repeat((places[:, :1] + nearer) * np.int64(len(self.members)), wanted.ravel())
        rows = (np.sort(ranks + rows, kind="stable") - ranks).astype(np.intp)
        return rows[places[:, :1] + np.arange(k)]


def find_copies(features: Floats) -> Copies | None:
    """The table's copies, or None if a sample shows too few to be worth the trouble."""
    if len(features) < FEWEST_ROWS:
        return None
    # As with shared birthdays, a small sample is enough: were each row in the table twice,
    # a sample of this size would hold about 18 pairs.
    size = int(6 * len(features) ** 0.5)
    sample = features[np.random.default_rng(0).choice(len(features), size, replace=False)]
    return Copies(features) if size - len(np.unique(_checksums(sample))) >= 12 else None


def _checksums(table: Floats) -> Floats:
    """One number for each row. Copies share it, and other rows hardly ever do."""
    return np.einsum("ij,j->i", table, np.random.default_rng(0).random(table.shape[1]))


def _first_copies(features: Floats) -> Rows:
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
