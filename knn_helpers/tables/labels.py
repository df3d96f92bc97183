"""Read the labels, and tell which rows are no examples: remarks and totals."""

import re
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..support.checks import Floats, Labels, Rows
from ..support.errors import InputError
from .layout import JUDGED
from .notes import Note, Seen
from .numeric import read_number
from .spellings import Cells, are_few, read_words
from .words import quoted

MEAN = re.compile("mean|average|avg|mittel|moyenne|medi[ao]|平均", re.IGNORECASE)
FEWEST_TO_JUDGE = 5  # four rows may well be four classes
MOST_NUMBER_CLASSES = 12  # enough for ratings of 0.5 to 5 stars


class Label(NamedTuple):
    name: str
    codes: Rows  # row r has the label `values[codes[r]]`
    values: Labels
    is_measurement: bool
    notes: list[Note]

    def as_series(self) -> "pd.Series[Any]":
        return pd.Series(self.values[self.codes], dtype=self.values.dtype, name=self.name)


def read_label(cells: pd.DataFrame, name: str) -> tuple[pd.DataFrame, Label, list[Note]]:
    """The rows that are examples, their labels, and notes on the other rows."""
    codes, words, label_notes = read_words(cells[name])
    if not words:
        raise InputError(f"The label column {quoted(name)} is empty. Choose another.")
    examples, notes = codes >= 0, []
    if not examples.all() and len(unlabelled := cells[~examples].dropna(how="all")):
        notes.append(Note(Seen.NO_LABEL, lines=unlabelled.index))
    if others := _no_examples(cells, name, codes):
        notes.append(Note(Seen.NO_EXAMPLES, lines=cells.index[others]))
        examples[others] = False
    if not examples.all():
        cells, (used, codes) = cells[examples], np.unique(codes[examples], return_inverse=True)
        words = [words[at] for at in used]

    numbers = np.array([read_number(word).value for word in words])
    measured = is_measurement(numbers, np.bincount(codes))
    merged, values = pd.factorize(_as_numbers_if_exact(words))  # 2 and 2.0 are one class
    codes, values = merged[codes], values == "True" if cells[name].dtype.kind == "b" else values
    if len(values) < 2:
        raise InputError(f"The label column {quoted(name)} needs at least two classes.")
    if not measured and len(values) >= FEWEST_TO_JUDGE:
        if len(values) > 0.9 * len(codes):
            raise InputError(
                f"The label column {quoted(name)} has {len(values)} different values in "
                f"{len(codes)} rows. They are names or ids. Choose a column whose values repeat."
            )
        if not np.isnan(numbers).any():
            label_notes.append(Note(Seen.NUMBER_CLASSES, count=len(values)))
    if not measured and (alone := np.bincount(codes) == 1).any():
        notes.append(Note(Seen.ALONE, lines=cells.index[alone[codes]], labels=[*values[alone]]))
    return cells, Label(name, codes, values, measured, label_notes), notes


def is_measurement(numbers: Floats, sizes: Rows) -> bool:
    """Whether labels are points on a scale, and no classes. `numbers` is NaN for a word."""
    values = np.unique(numbers[~np.isnan(numbers)])
    if len(values) < max(FEWEST_TO_JUDGE, len(numbers) / 2):
        return False
    # Codes for many classes count up and are all in use. Measurements thin out at the ends.
    counts_up = values[0] in (0, 1) and (np.diff(values) == 1).all()
    if counts_up and 5 * sizes.min() >= sizes.max():
        return False
    return len(values) > MOST_NUMBER_CLASSES or not are_few(len(values), sizes.sum())


def _as_numbers_if_exact(words: list[str]) -> Labels:
    read = [read_number(word) for word in words]
    is_version = any(re.search(r"[.,]\d*[1-9]0+$", word) for word in words)  # 3.10 is not 3.1
    if is_version or any(number.unit != "" or number.mark == ",?" for number in read):
        return np.array(words, object)
    values = np.array([number.value for number in read])
    return values.astype(np.int64) if (values == values.clip(-1e15, 1e15).round()).all() else values


def _no_examples(table: pd.DataFrame, label: str, codes: Rows) -> list[int]:
    """Units at the top, and remarks and totals at the end. No other row has their labels."""
    sizes = np.append(np.bincount(codes + 1)[1:], 0)
    alone, ordinary = (sizes == 1)[codes], (sizes > 1)[codes]
    ends = [0, *range(np.flatnonzero(ordinary).max(initial=0) + 1, len(codes))[-JUDGED:]]
    if not alone[ends].any():
        return []
    cells = table.drop(columns=label)
    numbers = cells.iloc[:, :JUDGED].apply(_as_numbers)
    above = numbers[ordinary]

    def is_no_example(row: int) -> bool:
        own, filled = numbers.iloc[row], cells.iloc[row].dropna().index
        if not own.count():  # it has nothing else, or words where others have numbers
            return filled.empty or any(above.count().reindex(filled) > len(above) / 2)
        # A word is not enough, since "Average" can be a class: the arithmetic must agree.
        result = above.mean() if MEAN.search(str(table[label].iloc[row])) else above.sum()
        agree = np.any([np.isclose(own, result.round(n), 0.001, 0) for n in (9, 2, 1)], axis=0)
        return len(above) > 2 and bool(2 * (agree & (own != 0)).sum() > own.count())

    return [row for row in ends if alone[row] and is_no_example(row)]


def _as_numbers(cells: Cells) -> Cells:
    return cells if cells.dtype.kind in "iuf" else cells.map(lambda cell: read_number(cell).value)
