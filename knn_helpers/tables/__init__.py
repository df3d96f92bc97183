"""Read a learner's own table: file -> cells -> labels and features."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..dataset import Dataset
from ..support.checks import Floats, is_whole
from ..support.display import say, with_progress
from ..support.errors import InputError
from .columns import says_whose, why_left_out
from .labels import read_labels
from .reading import Column, Reading
from .source import read_file
from .values import read_values
from .words import NO_YES, find_column, folded, listed, quoted, told_apart

__all__ = ["Column", "Reading", "read_columns", "read_table"]

Source = str | Path | pd.DataFrame
Features = Iterable[str | int] | str | int | None
MOST_VALUES = 100_000_000  # as many as the largest file can hold, 800 MB as features
MOST_NOTES = 20


def read_table(
    path: Source, label: str | int, features: Features = None, encoding: str | None = None
) -> Dataset:
    """Read a file or a DataFrame, and print what was left out, merged or assumed.

    `label` is the column that holds the classes: its name, or its position (0 is the first and
    -1 is the last). `features` lists the columns to use in the same way. Without it, they are
    all the other columns, except for free text, ids and whatever gives the label away.
    """
    data = read_columns(path, label, features, encoding).without_gaps()
    for note in data.notes:
        say(note)
    return data


def read_columns(
    path: Source, label: str | int, features: Features = None, encoding: str | None = None
) -> Reading:
    """Every row that has a label, and what became of each column. Arguments as `read_table`."""
    doubts, remarks = list[str](), list[str]()
    try:
        table, mark, label, wanted = _open(path, label, features, encoding, doubts)
        columns = {label: Column(label, "label")}
        table, found, classes = read_labels(table, label, columns[label].said, remarks)
        names, lines, used, owners = table.columns.tolist(), table.index, {}, {}
        unwanted = set(names) - {label, *(wanted or names)}
        for name in with_progress([name for name in names if name != label], "Checking columns"):
            column, values = read_values(table[name], mark)
            why = why_left_out(column, values, found, classes)
            if why and (name in unwanted or not wanted) and says_whose(column, values, found):
                owners[name] = values
            if name in unwanted:
                column.said, column.words = ["Left out, since features does not list it."], ()
            elif why and not wanted:
                column.said, column.words = [why, *column.said * (column.kind == "text")], ()
            else:
                _use(column, values)
                used[name] = values
            columns[name] = column
    except InputError as error:  # a guessed encoding or a short row may be the true cause
        error.args = (" ".join([str(error), *doubts]),)
        raise
    del table  # a large one would otherwise be held three times

    remarks = doubts + remarks
    notes = remarks + _notes_on(columns[name] for name in names if name not in unwanted)
    if not wanted and len(used) < len(names) - 1:
        notes.append("To choose the columns yourself, list them in features=[...].")
    if not used:
        raise InputError(" ".join(["No column is left to use as a feature.", *notes]))
    source = "your DataFrame" if isinstance(path, pd.DataFrame) else Path(path).name
    numbers = _side_by_side([columns[name] for name in wanted or used], used, len(found))
    labels = pd.Series(classes[found], dtype=classes.dtype, name=label)
    in_order = [columns[name] for name in names]
    return Reading(source, numbers, labels, in_order, notes, remarks, lines, owners)


def _open(
    path: Source, label: Any, features: Any, encoding: str | None, notes: list[str]
) -> tuple[pd.DataFrame, str, str, list[str]]:
    """The cells, their decimal mark, and the names of the label and of the features asked for."""
    if isinstance(path, pd.DataFrame):
        table, mark = path.set_axis(pd.RangeIndex(len(path), name="row")), "."
    else:
        table, mark = read_file(path, label, encoding, notes)
    if table.empty:
        raise InputError("The table is empty. It needs one row for each example.")
    names, given = told_apart(table.columns), set(table.columns)
    if len(given - {""}) < (table.columns != "").sum():
        notes.append('Some columns have the same name, so the later ones end in "(2)" and so on.')
    several = isinstance(features, Iterable) and not isinstance(features, str)
    asked = [label, *(features if several else [] if features is None else [features])]
    # A DataFrame's columns may be called 1, 2 and 3, which are then no positions.
    asked = [str(column) if is_whole(column) and column in given else column for column in asked]
    label, *wanted = (find_column(column, names) for column in asked)
    if features is not None and (not wanted or len({label, *wanted}) <= len(wanted)):
        raise InputError("features must list at least one column, none twice, and not the label.")
    return table.set_axis(names, axis="columns"), mark, label, wanted


def _notes_on(columns: Iterable[Column]) -> list[str]:
    told = defaultdict(list)
    for column in columns:
        for sentence in column.said:
            told[sentence].append(column.name)
    notes = [f"Column{'s' * (len(names) > 1)} {listed(names)}: {s}" for s, names in told.items()]
    more = ["There are more such notes. A Study shows every column."] * (len(notes) > MOST_NOTES)
    return notes[:MOST_NOTES] + more


def _side_by_side(columns: list[Column], values: dict[str, Floats], rows: int) -> pd.DataFrame:
    names = [name for column in columns for name in column.features]
    if rows * len(names) > MOST_VALUES:
        raise InputError(
            f"{rows:,} rows of {len(names):,} features are over the limit of {MOST_VALUES:,} "
            "values. Use fewer rows, or choose columns with features=[...]."
        )
    table = np.empty((rows, len(names)))  # row by row, as the search wants it
    np.concatenate([c.as_features(values[c.name]) for c in columns], axis=1, out=table)
    return pd.DataFrame(table, columns=names, copy=False)


def _use(column: Column, values: Floats) -> None:
    """Name the column's features."""
    if column.fault:
        raise InputError(column.fault)
    name, words, gaps = column.name, column.words, np.isnan(values)
    if gaps.all() or (column.kind != "words" and len(words) > 0.9 * (~gaps).sum()):
        raise InputError(
            f"The column {quoted(name)} has no numbers, and no words that repeat. To use it, write "
            "plain numbers, such as 90 (seconds) for 1:30, or the names of a few groups."
        )
    column.features = tuple(f"{name} = {word}" for word in words) or (name,)
    if len(words) == 2 and not gaps.any():
        column.features = (name,) if list(map(folded, words)) in NO_YES else column.features[1:]
        column.said.insert(0, "The two words became the 0 and 1 of one feature.")
    elif words:
        column.said.insert(0, "Each word became a feature: 1 if a row has that word, or else 0.")
