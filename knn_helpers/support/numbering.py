"""Give equal values equal numbers, 0, 1, 2, ..., which are far quicker to count and compare."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Values = NDArray[Any]


def number_as_met(values: Values) -> tuple[NDArray[np.intp], Values]:
    """Each value's number, and the distinct values in the order of their first appearance.

    >>> number_as_met(np.array(["tern", "gull", "tern"]))[0].tolist()
    [0, 1, 0]
    """
    if values.dtype.kind in "OUS":  # text is slow to sort, and quick to look up
        listed = values.tolist()
        number_of = {value: number for number, value in enumerate(dict.fromkeys(listed))}
        numbers = np.fromiter(map(number_of.__getitem__, listed), np.intp, len(listed))
        return numbers, np.fromiter(number_of, values.dtype, len(number_of))
    numbers, distinct = number_in_order(values)
    first_rows = np.full(len(distinct), len(values))
    np.minimum.at(first_rows, numbers, np.arange(len(values)))
    return _reordered(numbers, distinct, first_rows.argsort())


def number_in_order(values: Values) -> tuple[NDArray[np.intp], Values]:
    """Each value's number, and the distinct values in sorted order, with any text last.

    >>> number_in_order(np.array(["tern", "gull", "tern"]))[0].tolist()
    [1, 0, 1]
    """
    if values.dtype.kind not in "OUS":
        distinct = np.unique(values)
        return distinct.searchsorted(values), distinct
    numbers, distinct = number_as_met(values)
    keys = [(isinstance(value, str), value) for value in distinct]
    return _reordered(numbers, distinct, np.array(sorted(range(len(keys)), key=keys.__getitem__)))


def _reordered(
    numbers: NDArray[np.intp], distinct: Values, order: NDArray[np.intp]
) -> tuple[NDArray[np.intp], Values]:
    return order.argsort()[numbers], distinct[order]
