"""Turn features, queries and distances into arrays of floats."""

import math
from collections.abc import Hashable, Mapping
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..language import Message, tr
from .settings import as_literal, check_k
from .values import DATA_FRAME, SERIES, are_missing, is_missing, is_pandas

Floats = NDArray[np.float64]
Rows = NDArray[np.intp]
Names = list[Hashable] | None

LARGEST_VALUE = 1e100  # its square, summed over any number of columns, is still a float
MOST_SPARSE_CELLS = 10**8
FEATURES, QUERY, DISTANCES = Message("the features"), Message("the query"), Message("the distances")


def as_features(features: Any, missing_ok: bool = False) -> tuple[Floats, Names]:
    """A table of numbers as a float64 array, and its column names if it has any."""
    if is_pandas(features, SERIES):
        features = features.to_frame()
    table = _as_table(features, FEATURES)
    if table.ndim > 0 and len(table) == 0:
        raise InputError(tr("The features have no rows. Give at least one example."))
    if table.ndim != 2 or table.shape[1] == 0:
        raise InputError(
            tr(
                "The features must be a table, one row for each example, but their shape is "
                "{shape}. Write two rows of one feature as [[1], [2]]. Or look for a pair of "
                "square brackets too many, or for rows picked by a single True or False.",
                shape=table.shape,
            )
        )
    return _as_floats(table, FEATURES, missing_ok=missing_ok), _names(table)


def as_queries(queries: Any, width: int, names: Names) -> Floats:
    """One query or several as a float64 table, with its columns in the training order."""
    by_name_only = isinstance(queries, Mapping)
    if is_pandas(queries, SERIES):
        queries = queries.to_frame().T
    table = _as_table(queries, QUERY)
    if is_pandas(table, DATA_FRAME) and (names is not None or by_name_only):
        table = _match_names(table, names or list(range(width)))
    if isinstance(table, np.ndarray) and table.ndim < 2:
        table = table.reshape(1, -1)
    if table.size == 0:
        raise InputError(tr("The query has no rows or no values. Give a number for each feature."))
    if table.ndim != 2:
        raise InputError(
            tr("Give one query or a table of queries, not the shape {shape}.", shape=table.shape)
        )
    if table.shape[1] != width:
        raise InputError(
            tr(
                "A query has length {length}, but each training row has length {width}. Give one "
                "number for each feature, and put several queries in rows: [[...], [...]].",
                length=table.shape[1],
                width=width,
            )
        )
    return _as_floats(table, QUERY)


def as_query(query: Any, width: int, names: Names) -> Floats:
    """Exactly one query as a flat array."""
    queries = as_queries(query, width, names)
    if len(queries) != 1:
        raise InputError(
            tr("Give one query, not {count}. For many, use KNNClassifier.", count=len(queries))
        )
    return queries[0]


def as_query_and_features(query: Any, features: Any) -> tuple[Floats, Floats]:
    """The same, and the table to compare it with."""
    table, names = as_features(features)
    return as_query(query, table.shape[1], names), table


def as_distances(distances: Any, k: Any) -> Floats:
    """A flat list of at least k distances as an array."""
    flat = np.asarray(_as_table(distances, DISTANCES))
    if flat.ndim != 1:
        raise InputError(
            tr("The distances must be a flat list, but their shape is {shape}.", shape=flat.shape)
        )
    check_k(k, len(flat))
    return _as_floats(flat[:, None], DISTANCES, largest=np.finfo(float).max)[:, 0]


def _as_table(values: Any, what: str) -> Any:
    """Anything with named columns as a DataFrame, and anything else as an array."""
    if is_pandas(values, DATA_FRAME):
        return values
    if isinstance(values, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(values), np.nan, values.data)
    if hasattr(values, "toarray"):  # a sparse table, as scikit-learn's OneHotEncoder gives
        return _filled_in(values, what)
    first_row = values[0] if isinstance(values, list) and values else None
    if (
        isinstance(values, Mapping)
        or isinstance(first_row, Mapping)
        or is_pandas(first_row, SERIES)
    ):
        return _as_frame(values)
    try:
        array = np.asarray(values)
    except ValueError:
        lengths = [np.size(np.array(row, dtype=object)) for row in values]
        row = next((i for i, length in enumerate(lengths) if length != lengths[0]), 0)
        raise InputError(
            tr(
                "Row {row} of {what} has length {length}, but row 0 has length {first_length}. "
                "Every row needs one plain number for each feature.",
                row=row,
                what=what,
                length=lengths[row],
                first_length=lengths[0],
            )
        ) from None
    # One word in a list makes NumPy turn the numbers into text too, which would hide the culprit.
    return np.array(values, dtype=object) if array.dtype.kind in "US" else array


def _as_frame(values: Any) -> Any:
    """A dict of columns, or a list of rows whose values have names, as a DataFrame."""
    import pandas as pd

    if isinstance(values, Mapping):
        return pd.DataFrame({name: pd.Series(np.atleast_1d(values[name])) for name in values})
    return pd.DataFrame(values)


def _filled_in(sparse: Any, what: str) -> NDArray[Any]:
    if (cells := math.prod(sparse.shape)) > MOST_SPARSE_CELLS:
        raise InputError(
            tr(
                "With its zeros filled in, the sparse table of {what} would take {size:,.1f} GB. "
                "Use fewer columns, or scikit-learn's KNeighborsClassifier.",
                what=what,
                size=8 * cells / 1e9,
            )
        )
    return sparse.toarray()


def _names(table: Any) -> Names:
    if not is_pandas(table, DATA_FRAME):
        return None
    names: list[Hashable] = table.columns.tolist()
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise InputError(
            tr("Two columns are both called {name!r}. Rename or drop one.", name=twice)
        )
    return None if names == list(range(len(names))) else names


def _match_names(queries: Any, names: list[Hashable]) -> Any:
    given = _names(queries)
    if given == names or (given is None and set(queries.columns) != set(names)):
        return queries
    if set(queries.columns) != set(names):
        raise InputError(
            tr(
                "The query has the columns {given}, but the training rows have {names}. Use "
                "exactly those names, in any order.",
                given=given,
                names=names,
            )
        )
    return queries[names]


def _as_floats(
    table: Any, what: str, largest: float = LARGEST_VALUE, missing_ok: bool = False
) -> Floats:
    cells = table.to_numpy() if is_pandas(table, DATA_FRAME) else table
    numbers = as_numbers(cells)
    if numbers.min() >= -largest and numbers.max() <= largest:  # False for NaN too
        return numbers
    refused = ~(np.abs(numbers) <= largest)
    if missing_ok:
        refused &= ~are_missing(cells)
    if not refused.any():
        return numbers
    row, column = np.argwhere(refused)[0]
    name = table.columns[column] if is_pandas(table, DATA_FRAME) else column
    raise InputError(
        tr(
            "In {what}, row {row}, column {column} (counting from 0) holds {value}. Put an "
            "ordinary number there, or leave that row out.",
            what=what,
            row=row,
            column=as_literal(name),
            value=describe_cell(cells[row, column]),
        )
    )


def as_numbers(cells: NDArray[Any]) -> Floats:
    """The cells as floats, with NaN for whatever is no number."""
    if cells.dtype.kind in "biuf":
        # Row by row in memory: NumPy's rounding of a sum depends on the layout.
        return np.ascontiguousarray(cells, dtype=np.float64)
    return np.array([_as_float(cell) for cell in cells.flat]).reshape(cells.shape)


def _as_float(cell: Any) -> float:
    if not isinstance(cell, Real | Decimal | np.bool_):
        return np.nan
    try:
        return float(cell)
    except OverflowError:
        return np.inf


def describe_cell(cell: Any) -> str:
    if isinstance(cell, str):
        return tr("the text {cell}", cell=as_literal(cell))
    if is_missing(cell):
        return tr("a missing value (NaN)")
    if np.isinf(_as_float(cell)):
        return tr("infinity")
    if np.isnan(_as_float(cell)):
        return tr("{cell}, which is not a number", cell=cell)
    return tr("{cell}, which is too large", cell=cell)
