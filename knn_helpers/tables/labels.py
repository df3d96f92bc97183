"""Read the labels, and tell which rows are no examples: remarks and totals."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..support.checks import Floats, Labels, Rows
from ..support.errors import InputError
from ..support.language import tr
from .columns import Column
from .layout import JUDGED
from .notes import Note, NoteKind
from .numeric import is_number, read_number
from .spellings import Cells, are_few, distinct, read_words
from .text import as_text, listed, quoted

MEAN = re.compile("mean|average|avg|mittel|moyenne|medi[ao]|平均", re.IGNORECASE)
ENDING = re.compile(r"[^\w\s]?\d[\d.,]*([^\d.,].*)")  # what follows a number
FEWEST_TO_JUDGE = 5  # four rows may well be four classes
MOST_NUMBER_CLASSES = 12  # enough for ratings of 0.5 to 5 stars
MOST_TOTALS = 3  # rows under a table of measurements, such as a sum and a mean


class Label(NamedTuple):
    name: str
    codes: Rows  # row r has the label `values[codes[r]]`
    values: Labels
    notes: list[Note]
    column: Column | None = None  # a measurement is read as any column of numbers is

    @property
    def is_measurement(self) -> bool:
        return self.column is not None

    def as_series(self) -> "pd.Series[Any]":
        return pd.Series(self.values[self.codes], dtype=self.values.dtype, name=self.name)


Examples = tuple[pd.DataFrame, Label, list[Note]]  # the rows, their labels, and notes on the rest


def read_label(
    cells: pd.DataFrame, name: str, regression: bool | None, read: Callable[[Cells], Column]
) -> Examples:
    """The rows that are examples, and their labels. `read` reads a column of this table."""
    if not isinstance(regression, bool | np.bool_ | None):
        raise InputError(
            tr(
                "regression = {regression!r} will not work. Use True for a number to predict, "
                "False for classes, or None to let the values decide, without quotes.",
                regression=regression,
            )
        )
    codes, words, notes = read_words(cells[name])
    if not words:
        raise InputError(tr("The label column {name} is empty. Choose another.", name=quoted(name)))
    is_labelled = codes >= 0
    others = _no_examples(cells.drop(columns=name), cells[name], codes)
    codes[others] = -1
    used, sizes = np.unique(codes[codes >= 0], return_counts=True)
    words = [words[at] for at in used]
    unit = _long_unit(words)
    numbers = np.array([read_number(word.removesuffix(unit)).value for word in words])
    looks_measured = is_measurement(numbers, sizes)
    if looks_measured if regression is None else regression:
        return _as_measurement(cells, name, unit, read)
    cells, row_notes = _examples(cells, is_labelled, others)
    values = _as_numbers_if_exact(words)
    if looks_measured and values.dtype == float:  # a classifier would refuse them
        values = np.array(words, object)
    merged, values = pd.factorize(values)  # 2 and 2.0 are one class
    values = values == str(True) if cells[name].dtype.kind == "b" else values
    label = Label(name, merged[np.searchsorted(used, codes[codes >= 0])], values, notes)
    return cells, label, row_notes + _check_classes(label, cells.index)


def _check_classes(label: Label, lines: "pd.Index[int]") -> list[Note]:
    """Refuse what cannot be classes, and give notes on the rows."""
    name, codes, values, notes, _ = label
    if len(values) < 2:
        raise InputError(
            tr("The label column {name} needs at least two classes.", name=quoted(name))
        )
    if len(values) >= FEWEST_TO_JUDGE and len(values) > 0.9 * len(codes):
        raise InputError(
            tr(
                "The label column {name} has {count} different values in {rows} rows, so they "
                "cannot be classes. Are they names or ids? Choose a column whose values repeat, "
                "or one of numbers to predict.",
                name=quoted(name),
                count=len(values),
                rows=len(codes),
            )
        )
    if len(values) > 2 and all(map(is_number, values)):
        notes.append(Note(NoteKind.NUMBER_CLASSES, count=len(values)))
    if (alone := np.bincount(codes) == 1).any():
        return [Note(NoteKind.ALONE, lines=lines[alone[codes]], labels=[*values[alone]])]
    return []


def _long_unit(words: list[str]) -> str:
    """An ending that most labels share, and without which they are numbers: " per month"."""
    sample = words[:: len(words) // 99 + 1]
    endings = [
        match[1] for word in sample if not is_number(word) and (match := ENDING.fullmatch(word))
    ]
    ending = max(endings, key=endings.count, default="")
    return ending if 2 * endings.count(ending) > len(sample) else ""


def _as_measurement(
    cells: pd.DataFrame, name: str, unit: str, read: Callable[[Cells], Column]
) -> Examples:
    def without_unit(cell: object) -> object:
        number = as_text(cell).removesuffix(unit)
        return number if is_number(number) else cell  # an odd cell is quoted as it was typed

    if unit or cells[name].dtype == "category":
        cells = cells.assign(**{name: cells[name].astype(object).map(without_unit)})
    column = read(cells[name])
    column.notes += [Note(NoteKind.UNIT, unit=unit.strip())] if unit else []
    if column.kind != "numbers":
        words = sorted(column.words, key=is_number)
        raise InputError(
            tr(
                "The label column {name} cannot be read as numbers: it holds {words}. To predict "
                'a number, say what the other values mean, as in replace={{"3+": 3}}. To predict '
                "classes, use regression=False.",
                name=quoted(name),
                words=listed(words),
            )
        )
    is_labelled = ~np.isnan(column.values)
    examples, notes = _examples(cells, is_labelled, _totals(cells, is_labelled))
    column.values = column.values[cells.index.isin(examples.index)]
    values, codes = np.unique(column.values, return_inverse=True)
    if len(values) < 2 and column.odd is None:
        raise InputError(
            tr("The label column {name} needs at least two different numbers.", name=quoted(name))
        )
    return (
        examples,
        Label(name, codes, values, [Note(NoteKind.MEASUREMENT), *column.notes], column),
        notes,
    )


def _examples(
    cells: pd.DataFrame, is_labelled: Any, others: list[int]
) -> tuple[pd.DataFrame, list[Note]]:
    """The rows that have a label and are not among `others`, and notes on the rest."""
    kept, notes = is_labelled.copy(), []
    if not kept.all() and len(unlabelled := cells[~kept].dropna(how="all")):
        notes.append(Note(NoteKind.NO_LABEL, lines=unlabelled.index))
    if others:
        notes.append(Note(NoteKind.NO_EXAMPLES, lines=cells.index[others]))
        kept[others] = False
    return cells if kept.all() else cells[kept], notes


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


def _totals(cells: pd.DataFrame, is_labelled: Any) -> list[int]:
    """A measurement does not set such rows apart, so the last few are tried, most first."""
    labelled = np.flatnonzero(is_labelled)
    for count in range(min(MOST_TOTALS, len(labelled) - 1), 0, -1):
        last, codes = labelled[-count:], np.zeros(len(cells), dtype=np.intp)
        codes[last[0] :] = -1
        codes[last] = range(1, count + 1)
        texts = [" ".join(map(str, row)) for row in cells.iloc[last].to_numpy()]
        titles = pd.Series(texts, cells.index[last]).reindex(cells.index)
        if _no_examples(cells, titles, codes) == last.tolist():
            return list(last)
    return []


def _no_examples(cells: pd.DataFrame, titles: Cells, codes: Rows) -> list[int]:
    """Units at the top, and remarks and totals at the end. No other row has their codes."""
    sizes = np.append(np.bincount(codes + 1)[1:], 0)
    alone, ordinary = (sizes == 1)[codes], (sizes > 1)[codes]
    ends = [0, *range(np.flatnonzero(ordinary).max(initial=0) + 1, len(codes))[-JUDGED:]]
    if not alone[ends].any():
        return []
    numbers = cells.iloc[:, :JUDGED].apply(_as_numbers)
    above = numbers[ordinary]

    def is_no_example(row: int) -> bool:
        own, filled = numbers.iloc[row], cells.iloc[row].dropna().index
        if not own.count():  # it has nothing else, or words where others have numbers
            return filled.empty or any(above.count().reindex(filled) > len(above) / 2)
        # A word is not enough, since "Average" can be a class: the arithmetic must agree.
        result = above.mean() if MEAN.search(str(titles.iloc[row])) else above.sum()
        agree = np.any([np.isclose(own, result.round(n), 0.001, 0) for n in (9, 2, 1)], axis=0)
        return len(above) > 2 and bool(2 * (agree & (own != 0)).sum() > own.count())

    return [row for row in ends if alone[row] and is_no_example(row)]


def _as_numbers(cells: Cells) -> Cells:
    if cells.dtype.kind in "iuf":
        return cells
    codes, unique = distinct(cells)
    numbers = np.array([*(read_number(cell).value for cell in unique), np.nan])
    return pd.Series(numbers[codes], cells.index)
