"""From a query in a table's own terms, such as {"beach": "north"}, to features, and back."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..support.checks import LARGEST_VALUE, Floats
from ..support.errors import InputError
from ..tables import Column, Reading
from ..tables.numeric import GAPS, read_number
from ..tables.words import NOT_KNOWN, as_text, distinct, find_column, folded, listed, quoted


def encode(reading: Reading, query: Any) -> pd.DataFrame:
    """Turn a dict or DataFrame in the table's own terms into rows like those of `features`."""
    if isinstance(query, Mapping | pd.Series):
        query = dict(query)
        query = query if any(map(pd.api.types.is_list_like, query.values())) else [query]
    try:
        rows = pd.DataFrame(query)
    except (ValueError, TypeError):
        rows = pd.DataFrame()
    if rows.empty or (rows.columns.dtype.kind == "i" and not hasattr(query, "columns")):
        raise InputError('Give each value with the name of its column, as in {"wing cm": 20}.')
    names = [column.name for column in reading.columns]
    given = {find_column(str(name), names): cells for name, cells in rows.items()}
    used = [column for column in reading.columns if column.features]
    if lacking := [column.name for column in used if column.name not in given]:
        raise InputError(f"The query lacks {listed(lacking)}. Give a value, or None for a gap.")
    features: dict[str, Floats] = {}
    for column in used:
        found, cells = distinct(given[column.name])
        values = np.array([*(_value_of(column, cell) for cell in cells), np.nan])[found]
        features.update(zip(column.features, column.as_features(values).T))
    return pd.DataFrame(features, rows.index, reading.features.columns, float)


def decode(reading: Reading, row: int) -> dict[str, Any]:
    """The row at this position in the table's own terms, with None for a gap."""
    features, query = reading.features.iloc[row], dict[str, Any]()
    for column in (column for column in reading.columns if column.features):
        own = features[list(column.features)].tolist()
        if column.words:
            own = [1 - own[0], *own] if len(own) < len(column.words) else own
            query[column.name] = column.words[own.index(1)] if 1 in own else None
        else:
            query[column.name] = None if np.isnan(own[0]) else own[0]
    return query


def is_one_row(query: Any) -> bool:
    return isinstance(query, dict | pd.Series) and all(np.ndim(x) == 0 for _, x in query.items())


def _value_of(column: Column, cell: object) -> float:
    """What a query's cell stands for: a number, a place in `words`, or NaN for a gap."""
    text, (number, unit, mark) = as_text(cell), read_number(cell)
    near = [word for word in column.words if folded(word) == folded(text)]
    if text in near or len(near) == 1:
        return column.words.index(text if text in near else near[0])
    is_gap = text in NOT_KNOWN if column.words else text.lower() in GAPS
    if is_gap or number in column.gap_codes:
        return np.nan
    is_plain = unit in ("", column.unit) and mark != ",?" and abs(number) <= LARGEST_VALUE
    if is_plain and not column.words:
        return number
    choice = f"one of {listed(column.words, most=60)}" if column.words else "a plain number"
    raise InputError(f"{quoted(column.name)} cannot be {quoted(text)}. Give {choice}, or None.")
