"""Read a learner's own table: file -> cells -> labels and features."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..dataset import Dataset
from ..support.display import say, with_progress
from ..support.errors import InputError
from .columns import why_left_out
from .labels import read_labels
from .layout import told_apart
from .reading import Column, Reading
from .source import read_file
from .values import Values, read_values
from .words import find_column, folded, listed, quoted

__all__ = ["Column", "Reading", "read_columns", "read_table"]

Source = str | Path | pd.DataFrame
Features = Iterable[str | int] | str | int | None
MOST_VALUES = 100_000_000  # as many as the largest file can hold, 800 MB as features
MOST_COLUMN_NOTES = 20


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
    remarks: list[str] = []
    try:
        return _read(path, label, features, encoding, remarks)
    except InputError as error:  # a guessed encoding or a short row may be the true cause
        error.args = (" ".join([str(error), *remarks]),)
        raise


def _read(path: Source, label: Any, features: Any, encoding: Any, remarks: list[str]) -> Reading:
    table = path if isinstance(path, pd.DataFrame) else read_file(path, label, encoding, remarks)
    if table.empty:
        raise InputError("The table is empty. It needs one row for each example.")
    names, mark = told_apart(table.columns), "." if table is path else table.attrs.get("mark", ".")
    several = isinstance(features, Iterable) and not isinstance(features, str)
    asked = [label, *(features if several else [] if features is None else [features])]
    # A DataFrame's columns may be called 1, 2 and 3.
    label, *wanted = (
        find_column(str(c) if c in table.columns.tolist() else c, names) for c in asked
    )
    if features is not None and (not wanted or len({label, *wanted}) <= len(wanted)):
        raise InputError("features must list at least one column, none twice, and not the label.")
    table = table.set_axis(names, axis="columns")
    if isinstance(path, pd.DataFrame) or table.index.name != "line":
        table.index = pd.RangeIndex(len(table), name="row")
    table.attrs = {}  # pandas would copy them for every column

    said: list[str] = []
    table, found, classes = read_labels(table, label, said, remarks)
    columns = {label: Column(label, "label", " ".join(["Holds the classes.", *said]))}
    told = defaultdict(list, {sentence: [label] for sentence in said})
    used, unwanted = {}, set(names) - set(wanted or names)
    for name in with_progress([name for name in names if name != label], "Checking columns"):
        read = read_values(table[name], mark)
        if name in unwanted:
            columns[name], said = Column(name, read.kind, "Left out, since features lacks it."), []
        elif why := "" if wanted else why_left_out(name, read, found, classes):
            said = [why, *read.said] if read.kind == "text" else [why]
            columns[name] = Column(name, read.kind, " ".join(said))
        else:
            (columns[name], said), used[name] = _as_used(name, read), read.values
        for sentence in said:
            told[sentence].append(name)
    lines = table.index
    del table  # a large one would otherwise be held three times

    notes = [f"Column{'s' * (len(about) > 1)} {listed(about)}: {s}" for s, about in told.items()]
    if len(notes) > MOST_COLUMN_NOTES:
        notes[MOST_COLUMN_NOTES:] = ["There are more such notes. A Study shows every column."]
    if not wanted and len(used) < len(names) - 1:
        notes.append("To choose the columns yourself, list them in features=[...].")
    if not used:
        raise InputError(" ".join(["No column is left to use as a feature.", *notes]))
    chosen = [columns[name] for name in wanted or used]
    headings = [heading for column in chosen for heading in column.features]
    if len(found) * len(headings) > MOST_VALUES:
        raise InputError(
            f"{len(found):,} rows of {len(headings):,} features are over the limit of "
            f"{MOST_VALUES:,} values. Use fewer rows, or choose columns with features=[...]."
        )
    numbers = np.empty((len(found), len(headings)))
    np.concatenate([c.as_features(used[c.name]) for c in chosen], axis=1, out=numbers)
    return Reading(
        source="your DataFrame" if isinstance(path, pd.DataFrame) else Path(path).name,
        features=pd.DataFrame(numbers, columns=headings, copy=False),
        labels=pd.Series(classes[found], dtype=classes.dtype, name=label),
        columns=[columns[name] for name in names],
        notes=remarks + notes,
        remarks=remarks,
        lines=lines,
    )


def _as_used(name: str, read: Values) -> tuple[Column, list[str]]:
    """The record of a column that is used, and what about it is worth a note."""
    if read.fault:
        raise InputError(read.fault)
    if read.kind == "numbers":
        fate = " ".join(["Used as numbers.", *read.said])
        return Column(name, "numbers", fate, (name,), (), read.unit, read.gap_codes), read.said
    gaps = np.isnan(read.values)
    if gaps.all() or (read.kind != "words" and len(read.words) > 0.9 * (~gaps).sum()):
        raise InputError(f"{quoted(name)} has no numbers to use, and no words that repeat.")
    features, said = [f"{name} = {word}" for word in read.words], "Each word became a 0/1 feature."
    if len(read.words) == 2 and not gaps.any():
        is_yes_no = list(map(folded, read.words)) in (["false", "true"], ["no", "yes"])
        features, said = [name] if is_yes_no else features[1:], "Became one 0/1 feature."
    sentences = [said, *read.said, *(["A row with no word has only zeros."] if gaps.any() else [])]
    return Column(name, "words", " ".join(sentences), tuple(features), read.words), sentences
