"""From a query in a table's own terms, such as {"beach": "north"}, to features, and back."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..dataset import Dataset
from ..support.checks import LARGEST_VALUE, Floats
from ..support.display import say
from ..support.errors import InputError
from ..support.language import tr
from ..tables.columns import Column, choices_in
from ..tables.numeric import MISSING_NUMBER, read_number
from ..tables.spellings import MISSING, distinct, replaced
from ..tables.text import as_text, find_column, find_word, listed, quoted
from .doubts import far_from_training
from .page import amount
from .reading import Reading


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
        raise InputError(tr('Give each value with the name of its column, as in {"wing cm": 20}.'))
    given = {find_column(str(name), reading.sheet.names): cells for name, cells in rows.items()}
    if lacking := [column.name for column in reading.used if column.name not in given]:
        raise InputError(
            tr(
                "The query lacks {lacking}. Give a value, or None if missing.",
                lacking=listed(lacking),
            )
        )
    features = []
    for column in reading.used:
        cells, _ = replaced(given[column.name], reading.sheet.replacements[column.name])
        codes, unique = distinct(cells)
        features.append(_features_of(column, [*unique, None])[codes])
    return pd.DataFrame(np.hstack(features), rows.index, reading.features.columns, float)


def decode(reading: Reading, row: int) -> dict[str, Any]:
    """The row at this position in the table's own terms, with None for a missing value."""
    query = {}
    for column in reading.used:
        value = column.values[row].item()
        cell = None if np.isnan(value) else column.words[int(value)] if column.words else value
        # A query is replaced as the table was, so it must start from what was typed.
        typed = {as_text(new): old for old, new in reading.sheet.replacements[column.name].items()}
        query[column.name] = typed.get(as_text(cell), cell)
    return query


def is_one_row(query: Any) -> bool:
    return isinstance(query, dict | pd.Series) and all(np.ndim(x) == 0 for _, x in query.items())


def say_doubts(queries: pd.DataFrame, train: Dataset) -> None:
    """What a learner should know before believing a prediction."""
    if len(missing := queries.columns[queries.isna().any()]):
        say(
            tr(
                "Missing, and filled with the median of the training rows: {missing}.",
                missing=listed(missing),
            )
        )
    if far := far_from_training(queries, train.features):
        say(
            tr(
                "The query lies far outside the training rows in: {far}. Check its units. kNN "
                "always answers, but here the answer means little.",
                far=listed(far),
            )
        )
    elif train.regression and (outside := far_from_training(queries, train.features, share=0)):
        say(
            tr(
                "The query lies outside the training rows in: {outside}. kNN only takes a mean of "
                "training labels, so it does not continue a rise or a fall.",
                outside=listed(outside),
            )
        )


def say_prediction(train: Dataset, label: Any) -> None:
    name = quoted(train.labels.name)
    if train.regression:
        say(
            tr(
                "kNN predicts that {name} is about {label}.",
                name=name,
                label=amount(label, train.labels),
            )
        )
    else:
        say(tr("kNN predicts that {name} is {label}.", name=name, label=quoted(label)))


def _features_of(column: Column, cells: list[Any]) -> Floats:
    if column.choices:
        ticks = [[_word(column, part) for part in choices_in(as_text(cell))] for cell in cells]
        return np.array([[choice in tick for choice in column.choices] for tick in ticks])
    if column.words:
        words = [_word(column, as_text(cell)) for cell in cells]
        places = [np.nan if word is None else column.words.index(word) for word in words]
        return column.as_features(np.array(places))
    return column.as_features(np.array([_number(column, cell) for cell in cells]))


def _word(column: Column, text: str) -> str | None:
    word = find_word(text, known := column.choices or column.words)
    if word is None and text not in MISSING:
        raise InputError(
            tr(
                "{name} cannot be {text}. Give one of {known}, or None.",
                name=quoted(column.name),
                text=quoted(text),
                known=listed(known, 60),
            )
        )
    return word


def _number(column: Column, cell: Any) -> float:
    number = read_number(cell)
    if as_text(cell).lower() in MISSING_NUMBER or number.value in column.missing_codes:
        return np.nan
    value = number.value_with(column.decimal_mark or ("." if number.mark == ".?" else ""))
    if value == 0 or (number.unit in ("", *column.units) and abs(value) <= LARGEST_VALUE):
        return value
    raise InputError(
        tr(
            "{name} cannot be {cell}. Give a plain number, or None.",
            name=quoted(column.name),
            cell=quoted(cell),
        )
    )
