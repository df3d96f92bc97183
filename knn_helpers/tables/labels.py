"""Read the labels, and leave out the rows that are no examples: remarks and totals."""

import re

import numpy as np
import pandas as pd

from ..support.checks import Labels, Rows
from ..support.errors import InputError
from .layout import JUDGED
from .numeric import read_number
from .words import Cells, are_few, listed, quoted, read_words, where

MEAN = re.compile("mean|average|avg|mittel|moyenne|medi[ao]|平均", re.IGNORECASE)
FEWEST_TO_JUDGE = 5  # four rows may well be four classes
MOST_NUMBER_CLASSES = 12  # enough for ratings of 0.5 to 5 stars


def read_labels(
    table: pd.DataFrame, label: str, said: list[str], notes: list[str]
) -> tuple[pd.DataFrame, Rows, Labels]:
    """The rows that are examples, which of the classes each has, and those classes."""
    found, words = read_words(table[label], said)
    if not words:
        raise InputError(f"The label column {quoted(label)} is empty. Choose another.")
    if (found < 0).any():
        notes.append(f"Left out {where(table.index[found < 0])}, with no label.")
    examples = found >= 0
    if others := _no_examples(table, label, found):
        notes.append(f"Left out {where(table.index[others])}: units, a remark, a total or a mean.")
        examples[others] = False
    table = table if examples.all() else table[examples]

    used, found = np.unique(found[examples], return_inverse=True)
    spelt = _as_classes([words[at] for at in used], np.bincount(found), quoted(label), said)
    merged, classes = pd.factorize(spelt)  # 2 and 2.0 are one class
    found, sizes = merged[found], np.bincount(merged[found])
    if len(classes) < 2:
        raise InputError(f"The label column {quoted(label)} needs at least two classes.")
    if len(classes) >= FEWEST_TO_JUDGE and len(classes) > 0.9 * len(found):
        raise InputError(
            f"The label column {quoted(label)} has {len(classes)} different values in "
            f"{len(found)} rows. They are names or ids. Choose a column whose values repeat."
        )
    if (sizes == 1).any():
        notes.append(
            f"Kept {where(table.index[sizes[found] == 1])}, though no other row has the label "
            f"{listed(classes[sizes == 1])}. Check that it is no typo, total or remark."
        )
    return table, found, classes == "True" if table[label].dtype.kind == "b" else classes


def _no_examples(table: pd.DataFrame, label: str, found: Rows) -> list[int]:
    """Units at the top, and remarks and totals at the end. No other row has their labels."""
    sizes = np.bincount(found + 1)[found + 1]
    alone, ordinary = (found >= 0) & (sizes == 1), (found >= 0) & (sizes > 1)
    ends = [0, *range(np.flatnonzero(ordinary).max(initial=0) + 1, len(found))[-JUDGED:]]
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


def _as_classes(words: list[str], sizes: Rows, name: str, said: list[str]) -> Labels:
    """As numbers if nothing is lost by that, and otherwise as text. Refuse a measurement."""
    read = [read_number(word) for word in words]
    values = np.array([number.value for number in read if number.unit is not None])
    count, whole = len(set(values)), (values == values.clip(-1e15, 1e15).round()).all()
    if count >= max(FEWEST_TO_JUDGE, len(words) / 2):
        least, most = values.min(), values.max()
        # Codes for many classes count up and are all in use. Measurements thin out at the ends.
        counts_up = whole and least in (0, 1) and most - least == count - 1
        are_codes = counts_up and 5 * sizes.min() >= sizes.max()
        if not are_codes and not (count <= MOST_NUMBER_CLASSES and are_few(count, sizes.sum())):
            raise InputError(
                f"The label column {name} has {count} different numbers in {sizes.sum()} rows, "
                f"from {least:g} to {most:g}. That is a measurement, not a set of classes. Choose "
                'another column, or add one that names groups, such as "small" and "large".'
            )
        said.append(f"Each of its {count} numbers is a class of its own, not a point on a scale.")
    is_version = any(re.search(r"[.,]\d*[1-9]0+$", word) for word in words)  # 3.10 is not 3.1
    if is_version or any(number.unit != "" or number.mark == ",?" for number in read):
        return np.array(words, object)
    return values.astype(np.int64) if whole else values
