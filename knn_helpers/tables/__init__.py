"""Take a file to its columns, as they were typed. Which of them to use is for `findings`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..support.checks import is_whole
from ..support.display import with_progress
from ..support.errors import InputError
from ..support.language import tr
from .columns import Column, read_column
from .labels import Label, read_label
from .layout import Grid
from .notes import Note, NoteKind
from .source import read_file
from .spellings import Cells, Replacements, replaced
from .text import Places, as_text, find_column, listed, unique_names

Source = str | Path | pd.DataFrame
MOST_VALUES = 100_000_000  # as many as the largest file can hold, 800 MB as features


@dataclass(frozen=True)
class Sheet:
    """Every row that has a label."""

    names: list[str]  # of all the columns, the label's too
    label: Label
    columns: dict[str, Column]
    lines: "pd.Index[int]"  # where each row stands in the source
    replacements: dict[str, Replacements]  # for each column
    notes: list[Note]

    def features(self, columns: list[Column]) -> pd.DataFrame:
        """These columns as numbers, side by side. NaN is a missing value."""
        names = [name for column in columns for name in column.features]
        if len(self.lines) * len(names) > MOST_VALUES:
            raise InputError(
                tr(
                    "{rows:,} rows of {count:,} features are over the limit of {limit:,} values. "
                    "Use fewer rows, or choose columns with features=[...].",
                    rows=len(self.lines),
                    count=len(names),
                    limit=MOST_VALUES,
                )
            )
        table = np.empty((len(self.lines), len(names)))  # row by row, as the search wants it
        np.concatenate([c.as_features(c.values) for c in columns], axis=1, out=table)
        return pd.DataFrame(table, columns=names, copy=False)

    def complete_rows(self, features: pd.DataFrame) -> tuple[pd.DataFrame, Any, list[Note]]:
        """The features and labels of the rows in which no number is missing."""
        labels, missing = self.label.as_series(), np.isnan(features.to_numpy())
        if not missing.any():
            return features, labels, []
        lost, names = missing.any(axis=1), [*features.columns[missing.any(axis=0)]]
        left = labels[~lost].reset_index(drop=True)
        if left.nunique() < 2:
            raise InputError(
                tr(
                    "The missing values in {names} leave fewer than two different labels. A Study "
                    "keeps such rows. Or name such a column in leave_out=[...].",
                    names=listed(names),
                )
            )
        facts = {"count": lost.sum(), "rows": len(lost), "lines": self.lines[lost]}
        notes = [Note(NoteKind.INCOMPLETE, columns=names, **facts)]
        gone = labels[~labels.isin(left)].unique().tolist()
        if gone and not self.label.is_measurement:
            notes.append(Note(NoteKind.LOST_CLASSES, labels=gone))
        return features[~lost].reset_index(drop=True), left, notes


def read_sheet(
    path: Source,
    label: Any,
    encoding: str | None = None,
    replace: Any = None,
    regression: bool | None = None,
) -> Sheet:
    """The arguments are as in `read_table`."""
    if isinstance(path, pd.DataFrame):
        cells, mark, notes = Grid(
            path.set_axis(pd.RangeIndex(len(path), name=Places.ROWS)), ".", []
        )
    else:
        cells, mark, notes = read_file(path, label, encoding, as_typed=replace is not None)
    if cells.empty:
        raise InputError(tr("The table is empty. It needs one row for each example."))
    names = unique_names(cells.columns)
    if len(set(cells.columns) - {""}) < (cells.columns != "").sum():
        notes.append(Note(NoteKind.SAME_NAMES))

    def read(column: Cells) -> Column:
        return read_column(column, mark, {*map(as_text, replacements[str(column.name)].values())})

    try:
        [label] = find_columns(label, path, names)
        replacements = _for_each_column(replace, path, names)
        cells, not_met = _replaced(cells.set_axis(names, axis="columns"), replacements)
        notes += [Note(NoteKind.NOT_REPLACED, spellings=not_met)] if not_met else []
        cells, labels, row_notes = read_label(cells, label, regression, read)
    except InputError as error:  # a guessed encoding or a short row may be the true cause
        raise InputError(" ".join(map(str, [error, *notes]))) from None
    columns = {
        name: read(cells[name])
        for name in with_progress([name for name in names if name != label], tr("Checking columns"))
    }
    return Sheet(names, labels, columns, cells.index, replacements, notes + row_notes)


def find_columns(asked: Any, path: Source, names: list[str]) -> list[str]:
    """The names of one column or of several, each given by name or by position."""
    asked = asked if isinstance(asked, Iterable) and not isinstance(asked, str) else [asked]
    # A DataFrame's columns may be called 1, 2 and 3, which are then no positions.
    own = set(path.columns) if isinstance(path, pd.DataFrame) else ()
    return [find_column(str(c) if is_whole(c) and c in own else c, names) for c in asked]


def _for_each_column(replace: Any, path: Source, names: list[str]) -> dict[str, Replacements]:
    replace = {} if replace is None else replace
    if not isinstance(replace, Mapping):
        raise InputError(tr('replace needs curly brackets, as in replace={"pets": {"none": 0}}.'))
    general = {as_text(old): new for old, new in replace.items() if not isinstance(new, Mapping)}
    each = dict.fromkeys(names, general)
    for column, own in replace.items():
        if isinstance(own, Mapping):
            for name in find_columns(column, path, names):
                each[name] = each[name] | {as_text(old): new for old, new in own.items()}
    return each


def _replaced(cells: pd.DataFrame, each: dict[str, Replacements]) -> tuple[pd.DataFrame, list[str]]:
    """The cells, and the spellings that none of them holds."""
    if not any(each.values()):
        return cells, []
    columns, met = zip(*(replaced(cells[name], each[name]) for name in each))
    not_met = set().union(*each.values()) - set().union(*met)
    return pd.concat(columns, axis="columns"), sorted(not_met)
