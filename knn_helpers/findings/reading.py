"""Choose the features of a table: the user's wishes first, and then our doubts."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..dataset import Dataset
from ..support.display import say
from ..support.errors import InputError
from ..support.language import tr
from ..tables import Sheet, Source, find_columns, read_sheet
from ..tables.columns import Column
from ..tables.odd_cells import refuse_odd_cells
from ..tables.text import quoted
from .choosing import why_left_out
from .people import acts_as_groups, names_people, repeats
from .wording import LeftOut, notes_on

Columns = Iterable[str | int] | str | int | None
NO_GROUPS = None, LeftOut.MULTIPLE_OF_LABEL  # rows that share these share a label anyway


@dataclass(frozen=True)
class Reading:
    sheet: Sheet
    used: list[Column]
    left_out: dict[str, LeftOut]
    features: pd.DataFrame  # NaN is a missing value
    labels: "pd.Series[Any]"

    @property
    def regression(self) -> bool:
        """Whether the label is a number to predict."""
        return self.sheet.label.is_measurement

    @property
    def words(self) -> dict[str, list[str]]:
        """The 0/1 features of each column of words."""
        return {column.name: column.features for column in self.used if column.words}


def read_table(
    path: Source,
    label: str | int,
    features: Columns = None,
    encoding: str | None = None,
    *,
    replace: Mapping[Any, Any] | None = None,
    leave_out: Columns = None,
    regression: bool | None = None,
) -> Dataset:
    """Read a file or a DataFrame, and print what was left out, merged or assumed.

    `label` is the column to predict: its name, or its position (0 is the first and
    -1 is the last). `features` lists the columns to use, and `leave_out` columns not to use.
    `replace` says what a spelling means: {"none": 0}, or for one column {"pets": {"none": 0}}.
    `regression` is True if the label is a number to predict, and False if it holds classes. By
    default, its values decide.
    """
    reading = read_columns(path, label, features, encoding, replace, leave_out, None, regression)
    table, labels, lost = reading.sheet.complete_rows(reading.features)
    notes = [*notes_on(reading.sheet, reading.left_out), *map(str, lost)]
    for note in notes:
        say(note)
    words, regression = reading.words, reading.regression
    del reading  # a large table would otherwise be held three times
    return Dataset(table, labels, notes, words=words, regression=regression)


def read_columns(
    path: Source,
    label: str | int,
    features: Columns = None,
    encoding: str | None = None,
    replace: Mapping[Any, Any] | None = None,
    leave_out: Columns = None,
    groups: str | int | None = None,
    regression: bool | None = None,
) -> Reading:
    """Every row that has a label, and what became of each column. Arguments as in `Study`."""
    sheet = read_sheet(path, label, encoding, replace, regression)
    measured = [sheet.label.column] if sheet.label.column else []
    wanted, unwanted, grouping = (
        [] if asked is None or asked is False else find_columns(asked, path, sheet.names)
        for asked in (features, leave_out, groups)
    )
    named = [sheet.label.name, *wanted, *{*unwanted, *grouping}]
    if len(set(named)) < len(named) or len(grouping) > 1 or (features is not None and not wanted):
        raise InputError(
            tr(
                "features must list at least one column, none twice, and not the label. leave_out "
                "and groups cannot name a feature or the label, and groups takes just one column."
            )
        )
    left_out = {name: LeftOut.GROUPS for name in grouping}
    for name, column in sheet.columns.items():
        if name in unwanted or (wanted and name not in wanted):
            left_out.setdefault(name, LeftOut.ASKED)
        elif not wanted and names_people(column):
            left_out.setdefault(name, LeftOut.PEOPLE if repeats(column) else LeftOut.IDS)
        elif not wanted and (why := why_left_out(column, sheet.label)):
            left_out.setdefault(name, why)

    used = [sheet.columns[name] for name in wanted or sheet.columns if name not in left_out]
    if not used:
        notes = notes_on(sheet, left_out)
        raise InputError(" ".join([tr("No column is left to use as a feature."), *notes]))
    for column in used:
        if len(column.choices or column.words) >= 0.9 * np.isfinite(column.values).sum():
            raise InputError(
                tr(
                    "The column {name} has no numbers, and no words that repeat. To use it, write "
                    "plain numbers, such as 90 (seconds) for 1:30, or a few words.",
                    name=quoted(column.name),
                )
            )
    refuse_odd_cells(sheet, used + measured)
    return Reading(sheet, used, left_out, sheet.features(used), sheet.label.as_series())


def group_column(reading: Reading, groups: str | int | None) -> "pd.Series[float] | None":
    """The unused column that says whose each row is. Of several, the one with largest groups."""
    label, unused = reading.sheet.label, map(reading.sheet.columns.__getitem__, reading.left_out)
    if groups is not None:
        candidates = [c for c in unused if reading.left_out[c.name] is LeftOut.GROUPS]
    else:
        candidates = [
            column
            for column in unused
            if (names_people(column) and repeats(column))
            or (acts_as_groups(column, label) and why_left_out(column, label) not in NO_GROUPS)
        ]
    columns = [pd.Series(column.values, name=column.name) for column in candidates]
    return min(columns, key=lambda column: column.nunique(dropna=False), default=None)
