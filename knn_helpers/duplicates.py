"""Tell duplicated rows from rows that are the same by chance.

A test row with a duplicate among the training rows is right for free. But where there are few
possible answers, different people often give the same ones, and that is no leak. Such repeats
survive when each column is shuffled within its class. Duplicates do not.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from .support import checks
from .support.checks import Floats, Labels, Rows
from .support.errors import InputError
from .support.language import tr
from .support.numbering import number_as_met

FEWEST_DUPLICATES = 0.02  # as a share of the rows. So few can move a score by only about 1%
FAR_MORE = 3  # times the odds that chance gives
SHUFFLED_ROWS = 2000  # a smaller table is shuffled several times, as one shuffle is mostly luck
LABEL_BANDS = 5  # a label that is a measurement has no classes, so its fifths stand in for them


def find_groups(groups: Any, table: Floats, labels: Labels, regression: bool) -> Rows | None:
    """A number for each row, shared by rows that `groups` keeps together. None if none must."""
    if asks_for_duplicates(groups):
        return duplicate_groups(table, labels, regression)
    return named_groups(groups, len(labels))


def asks_for_duplicates(groups: Any) -> bool:
    return isinstance(groups, str) and groups == "copies"


def named_groups(groups: Any, rows: int) -> Rows | None:
    """The caller's own groups, such as a patient for each row, numbered from 0."""
    if groups is None:
        return None
    if np.shape(groups) != (rows,) or checks.are_missing(np.asarray(groups, dtype=object)).any():
        raise InputError(
            tr(
                "groups must name a group for each of the {rows} rows, with no missing values.",
                rows=rows,
            )
        )
    return number_as_met(checks.as_labels(groups))[0]


def duplicate_groups(table: Floats, labels: Labels, regression: bool = False) -> Rows | None:
    """Rows with the same features get the same number. None if chance explains the repeats.

    >>> six_rows = np.arange(12.0).reshape(6, 2)
    >>> duplicate_groups(np.tile(six_rows, (2, 1)), np.zeros(12)).tolist()
    [0, 1, 2, 3, 4, 5, 0, 1, 2, 3, 4, 5]
    """
    rows, groups = len(table), _number_alike(table.T)
    repeats = rows - 1 - groups.max(initial=-1)
    if 2 * repeats <= FEWEST_DUPLICATES * rows:
        return None
    classes = number_as_met(labels)[0]
    sizes = _sizes([groups, classes])
    if regression:
        edges = np.quantile(labels, np.arange(1, LABEL_BANDS) / LABEL_BANDS)
        table, classes = np.column_stack([table, labels]), np.searchsorted(edges, labels)
    if _pasted_whole(sizes) or _beyond_chance(sizes, table, classes):
        return number_as_met(groups)[0]
    return None


def _pasted_whole(sizes: Rows) -> bool:
    """Whether rows come in twos, or in threes, and so on. No shuffle shows that in one column."""
    usual = np.bincount(sizes).argmax()
    # Chance makes at most half of the sizes a multiple of the usual one. Allow three deviations.
    return bool(usual > 1 and (sizes % usual == 0).sum() > len(sizes) / 2 + 1.5 * len(sizes) ** 0.5)


def _beyond_chance(sizes: Rows, table: Floats, classes: Rows) -> bool:
    rows, duplicated = len(table), _duplicated_rows(sizes)
    random = np.random.default_rng(0)
    shuffles = range(min(10, 1 + SHUFFLED_ROWS // rows))
    by_chance = np.mean(
        [_duplicated_rows(_sizes(_shuffled(table, classes, random))) for _ in shuffles]
    )
    luck = 4 * np.sqrt(2 * by_chance * (1 - by_chance / rows) + 3)  # four deviations, or 7 rows
    too_many = duplicated - by_chance > max(luck, FEWEST_DUPLICATES * rows)
    return bool(
        too_many and duplicated * (rows - by_chance) > FAR_MORE * by_chance * (rows - duplicated)
    )


def _number_alike(columns: Iterable[Any]) -> Rows:
    """The same number for rows that agree in every column. Missing values agree."""
    numbers: Any = 0
    examples = None  # for each row, one of the rows that it agrees with so far
    for column in columns:
        if examples is not None and np.array_equal(column, column[examples], equal_nan=True):
            continue  # it tells no more rows apart, and numbering takes time
        values, codes = np.unique(column, return_inverse=True)
        pairs = np.int64(len(values)) * numbers + codes
        different, numbers = np.unique(pairs, return_inverse=True)
        if len(different) == len(numbers):
            break  # all are told apart, as measurements soon are
        example_of = np.empty(len(different), np.intp)
        example_of[numbers] = np.arange(len(numbers))
        examples = example_of[numbers]
    return numbers


def _sizes(columns: Iterable[Any]) -> Rows:
    """How often each different row appears."""
    return np.bincount(_number_alike(columns))


def _duplicated_rows(sizes: Rows) -> int:
    """How many rows are the same as some other row."""
    return int(sizes[sizes > 1].sum())


def _shuffled(table: Floats, classes: Rows, random: np.random.Generator) -> Iterator[Any]:
    """The classes, and then each column shuffled within each class."""
    yield np.sort(classes)
    answered = np.ones(len(table), dtype=bool)
    for column in table.T:
        # The 0/1 columns of one question never have a 1 in the same row. They move together.
        ones = column == 1 if ((column == 0) | (column == 1) | np.isnan(column)).all() else None
        if ones is None or answered.all() or (ones & answered).any():
            order = np.argsort(classes + random.random(len(table)))
            answered[:] = ones is None
        if ones is not None:
            answered |= ones
        yield column[order]
