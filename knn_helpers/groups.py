"""Notice that one person or thing has several rows, from a column such as "pupil".

Four jumps by one pupil are near copies. With three of them among the training rows, kNN recognises
the pupil, and so "predicts" anything that is true of that pupil, such as a favourite colour.
"""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from .duplicates import FEWEST_TWINS, as_groups
from .support.checks import Floats, Labels, Rows

FEWEST_OWNERS, OWNERS_A_CLASS = 10, 3  # fewer values are more likely kinds, such as grades A to F
FEWEST_NAMED_OWNERS = 5  # so that a fifth of them can be tested
AGREEING = 0.8  # of the way from chance to always: a few slips must not hide the pattern


def names_owners(values: Floats, classes: Rows, by_name: bool = False) -> bool:
    """Whether a column has many values, and rows that share one share a class beyond chance.

    One that says so `by_name`, as "patient id" does, need only repeat and leave enough to split.
    """
    known = ~np.isnan(values)
    owners, classes = pd.factorize(values[known])[0], classes[known]
    count, sizes = owners.max(initial=-1) + 1, np.bincount(classes)
    repeats = len(owners) - count
    if repeats <= FEWEST_TWINS * len(values):
        return False
    if by_name:
        return bool(count >= max(FEWEST_NAMED_OWNERS, 2 * len(sizes)))
    if count < max(FEWEST_OWNERS, OWNERS_A_CLASS * len(sizes)):
        return False
    order = np.argsort(owners, kind="stable")
    agree = np.mean(np.diff(classes[order])[np.diff(owners[order]) == 0] == 0)
    chance = ((sizes / sizes.sum()) ** 2).sum()
    luck = 3 * np.sqrt(chance * (1 - chance) / repeats)  # three deviations
    return bool(agree - chance > max(luck, AGREEING * (1 - chance)))


def rows_to_keep_together(
    table: Floats, labels: Labels, owners: Mapping[str, Floats]
) -> tuple[Rows | None, list[str]]:
    """A number for each row, shared by copies and by the rows of one owner, and notes on that."""
    copies, notes = as_groups("copies", table, labels)
    if not owners:
        return copies, notes
    name = min(owners, key=lambda name: len(pd.unique(owners[name])))  # the largest groups
    own = pd.factorize(owners[name])[0]
    own = np.where(own < 0, len(own) + np.arange(len(own)), own)  # a gap is nobody's
    groups, before = pd.Series(own), pd.Series()
    while copies is not None and not groups.equals(before):  # a copy joins two owners
        before = groups
        groups = groups.groupby(copies).transform("min").groupby(own).transform("min")
    note = (
        f'Rows with the same "{name}" seem to come from one person or thing. They stay on one side '
        "of every split and fold, so that kNN cannot score by recognising it. If each row stands "
        "alone, delete that column from your table."
    )
    return pd.factorize(groups)[0], [*notes, note]
