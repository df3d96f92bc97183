"""Check labels, alone and beside the rows that they belong to."""

from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..language import tr
from .features import LARGEST_VALUE, Floats, as_features, as_numbers, as_query, describe_cell
from .values import DATA_FRAME, SERIES, are_missing, is_pandas

Labels = NDArray[Any]

MOST_FRACTIONAL_CLASSES = 12  # room for half stars from 0 to 5, or grade points such as 3.7


def as_labels_of(features: Any, labels: Any, rows: int) -> Labels:
    """The class of each row, for features that have been checked already."""
    flat = as_labels(labels, rows)
    check_same_order(features, labels)
    _check_not_measurements(flat)
    return flat


def as_measurements_of(features: Any, labels: Any, rows: int) -> Floats:
    """The same for labels that are numbers to predict."""
    numbers = as_measurements(labels, rows)
    check_same_order(features, labels)
    return numbers


def as_measurements(labels: Any, rows: int | None = None) -> Floats:
    """Labels that are numbers to predict, as a flat array of floats."""
    flat = as_labels(labels, rows)
    numbers = as_numbers(flat)
    if (refused := ~(np.abs(numbers) <= LARGEST_VALUE)).any():
        row = refused.argmax()
        raise InputError(
            tr(
                "To predict a number, every label must be one, but row {row} (counting from 0) "
                "holds {value}. Put a number there, or use KNNClassifier for classes.",
                row=row,
                value=describe_cell(flat[row]),
            )
        )
    return numbers


def as_row_weights(features: Any, weights: Any, rows: int) -> Floats | None:
    """How much each row counts in a score, as shares of the largest. None means all the same."""
    if weights is None:
        return None
    check_same_order(features, weights)
    numbers = as_numbers(np.asarray(weights))
    if numbers.shape != (rows,) or not (numbers.min() >= 0 and 0 < numbers.max() < np.inf):
        raise InputError(
            tr(
                "sample_weight needs a number for each of the {rows} rows, with none below 0 and "
                "at least one above.",
                rows=rows,
            )
        )
    return numbers / numbers.max()


def as_query_and_examples(query: Any, features: Any, labels: Any) -> tuple[Floats, Floats, Labels]:
    """Exactly one query as a flat array, the table to compare it with, and the table's labels."""
    table, names = as_features(features)
    labels = as_labels_of(features, labels, len(table))
    return as_query(query, table.shape[1], names), table, labels


def as_labels(labels: Any, rows: int | None = None) -> Labels:
    """Labels as a flat array, by position, each of the type that it came in."""
    if isinstance(labels, np.ndarray) or is_pandas(labels, SERIES, DATA_FRAME):
        flat = np.asarray(labels)
    else:
        flat = np.array(labels, dtype=object)  # or NumPy would turn [1, "a"] into ["1", "a"]
        kinds = set(map(type, flat.flat))
        if len(kinds) == 1 and issubclass(kinds.pop(), Real | np.bool_):
            flat = np.array(labels)
    if flat.ndim == 2 and flat.shape[1] == 1:
        flat = flat[:, 0]
    if flat.ndim != 1:
        raise InputError(tr("The labels must be a flat list, with one label for each row."))
    if rows is not None and len(flat) != rows:
        raise InputError(
            tr(
                "There are {rows} rows but {labels} labels. Give each row one label.",
                rows=rows,
                labels=len(flat),
            )
        )
    if len(flat) == 0:
        raise InputError(tr("There are no labels. Give at least one."))
    if (missing := are_missing(flat)).any():
        raise InputError(
            tr(
                "The label in row {row} (counting from 0) is missing. Fill it in, or leave that "
                "row out.",
                row=missing.argmax(),
            )
        )
    return flat


def check_same_order(first: Any, second: Any) -> None:
    """Refuse two pandas objects that hold the same rows in different orders.

    We pair rows by position, so shuffling or sorting only one of the two would mix up the pairs.
    """
    if not all(is_pandas(each, SERIES, DATA_FRAME) for each in (first, second)):
        return
    one, other = first.index, second.index
    if len(one) != len(other) or one.equals(other):
        return
    one, other = one.to_flat_index(), other.to_flat_index()
    if one.isin(other).all() and other.isin(one).all():
        raise InputError(
            tr(
                "The labels are in a different order from the rows that they go with: the two "
                "pandas indexes hold the same rows, but one begins {one} and the other {other}. "
                "Put them in one order, as in y.loc[X.index], or give y.to_numpy() if they "
                "already match by position.",
                one=one[:3].tolist(),
                other=other[:3].tolist(),
            )
        )


def _are_numbers(labels: Labels) -> bool:
    if labels.dtype != object:
        return labels.dtype.kind in "iuf"
    return all(isinstance(label, Real | Decimal) for label in labels)


def _check_not_measurements(labels: Labels) -> None:
    if labels.dtype.kind in "biu" or not _are_numbers(labels):
        return
    values = labels.astype(float)
    fractions = values[values != values.round()]
    if len(fractions) and (count := len(np.unique(values))) > MOST_FRACTIONAL_CLASSES:
        raise InputError(
            tr(
                "The labels look like measurements, not classes: they are {count} different "
                "numbers, such as {example:g}. To predict the number, use KNNRegressor, or give "
                "regression=True to Dataset or cross_validate. Otherwise choose a column of "
                "classes, group the numbers with pd.cut, or write them as text if each one really "
                "is a class.",
                count=count,
                example=fractions[0],
            )
        )
