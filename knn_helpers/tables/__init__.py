"""Read a learner's own table: file -> text -> cells -> labels and features."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from ..dataset import Dataset
from ..support.display import say
from .cells import read_cells
from .columns import Column, choose_features, find_column, find_features
from .labels import as_classes, read_labels
from .layout import find_layout
from .numeric import read_numbers, refuse_typos
from .reading import Column as ColumnRecord
from .reading import Reading
from .rows import rows_with_examples, rows_without_gaps
from .source import encoding_note, read_source

__all__ = ["Reading", "load_table", "read_columns", "read_table"]


def read_table(
    path: str | Path,
    label: Column,
    features: Iterable[Column] | Column | None = None,
    encoding: str | None = None,
) -> Dataset:
    """Read a CSV, text or .xlsx file, and print what was left out, merged or assumed.

    `label` is the column that holds the classes: its name, or its position (0 is the first and
    -1 is the last). `features` lists the columns to use in the same way. Without it, they are
    the other columns of numbers, except for ids and copies of the label.
    """
    data = load_table(path, label, features, encoding)
    for note in data.notes:
        say(note)
    return data


def load_table(
    path: str | Path,
    label: Column,
    features: Iterable[Column] | Column | None = None,
    encoding: str | None = None,
) -> Dataset:
    """The same as `read_table`, but it prints nothing. The notes are in `.notes`."""
    reading = read_columns(path, label, features, encoding, keep_gaps=False)
    return Dataset(reading.features, reading.labels, reading.notes)


def read_columns(
    path: str | Path | pd.DataFrame,
    label: Column,
    features: Iterable[Column] | Column | None = None,
    encoding: str | None = None,
    keep_gaps: bool = True,
) -> Reading:
    """Every row that has a label, and what became of each column."""
    notes: list[str] = []
    if isinstance(path, pd.DataFrame):
        source, text, guessed_encoding = "your DataFrame", path.to_csv(index=False), None
    else:
        text, guessed_encoding = read_source(path, label, encoding, notes)
        source = Path(path).name
    layout = find_layout(text, label, notes)
    cells = read_cells(layout, notes)
    names = list(cells.columns)
    doubt = encoding_note(guessed_encoding, cells) if guessed_encoding else ""
    notes += [doubt] if doubt else []

    label = find_column(label, names, doubt)
    others = [name for name in names if name != label]
    wanted = others if features is None else find_features(features, names, label, doubt)
    labels = read_labels(cells[label], notes)
    numbers = read_numbers(cells[wanted], labels.notna(), layout.decimal, notes)

    examples = rows_with_examples(cells, numbers, labels, notes)
    if not examples.all():
        cells, numbers, labels = cells[examples], numbers[examples], labels[examples]
    if features is None:
        wanted = choose_features(cells, numbers, labels, layout.has_header, notes)
    refuse_typos(cells[wanted], numbers, labels.notna())

    complete = rows_without_gaps(numbers[[] if keep_gaps else wanted], labels, notes)
    classes = as_classes(labels[complete], layout.decimal, notes)
    table = numbers.loc[complete, wanted].reset_index(drop=True)
    columns = [
        ColumnRecord(name, "numbers", (name,), "Used as it is.")
        if name in wanted
        else ColumnRecord(name, "label" if name == label else "text", (), "Not a feature.")
        for name in names
    ]
    named = pd.Series(classes, dtype=classes.dtype, name=label, copy=False)
    return Reading(source, table, named, columns, notes)
