"""Keep the rows of one person or thing on one side of every split.

Four jumps by one pupil are near duplicates. With three of them among the training rows, kNN
recognises the pupil, and so "predicts" anything about that pupil, such as a favourite colour.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from .duplicates import duplicate_groups
from .support.checks import Floats, Labels, Rows


class Groups(NamedTuple):
    numbers: Rows | None  # one for each row, shared by the rows that stay together
    duplicates: Rows | None  # the same, for duplicates alone
    name: str | None = None  # of the column that says whose each row is
    are_too_few: bool = False  # so that column could not be followed


def rows_to_keep_together(
    table: Floats, labels: Labels, column: "pd.Series[float] | None", regression: bool
) -> Groups:
    """Duplicates stay together, and so do rows with the same value in `column`."""
    duplicates = duplicate_groups(table, labels, regression)
    if column is None:
        return Groups(duplicates, duplicates)
    people = pd.factorize(column)[0]
    people = np.where(people < 0, len(people) + np.arange(len(people)), people)  # each unknown one
    groups, before = pd.Series(people), pd.Series()
    while duplicates is not None and not groups.equals(before):  # a duplicate joins two people
        before = groups
        groups = groups.groupby(duplicates).transform("min").groupby(people).transform("min")
    # A fifth of the groups are for the test, and each class needs one to learn from as well.
    if groups.nunique() < max(5, 0 if regression else 2 * len(set(labels))):
        return Groups(duplicates, duplicates, str(column.name), are_too_few=True)
    return Groups(pd.factorize(groups)[0], duplicates, str(column.name))
