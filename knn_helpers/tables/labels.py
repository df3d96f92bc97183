"""Read the labels, and leave out the rows that are no examples: remarks and totals."""

import re

import numpy as np
import pandas as pd

from ..support.checks import Labels, Rows
from ..support.errors import InputError
from .layout import JUDGED_COLUMNS
from .numeric import read_number
from .words import are_few, folded, listed, quoted, read_words, where

SUMMARY = re.compile(r"\b(totals?|sum|mean|average|avg|median|min|max|minimum|maximum)\b")
MOST_SUMMARIES = 20  # more rows than this with such a word are examples
FEWEST_TO_JUDGE = 5  # four rows may well be four classes
MOST_NUMBER_CLASSES = 12  # enough for ratings of 0.5 to 5 stars
LARGEST_CODE = 20


def read_labels(
    table: pd.DataFrame, label: str, said: list[str], notes: list[str]
) -> tuple[pd.DataFrame, Rows, Labels]:
    """The rows that are examples, which of the classes each has, and those classes."""
    found, words = read_words(table[label], said)
    if not words:
        raise InputError(f"The label column {quoted(label)} is empty. Choose another.")
    if (found < 0).any():
        notes.append(f"Left out {where(table.index[found < 0])}, with no label.")
    examples = (found >= 0) & ~np.isin(found, _not_classes(table, label, found, words, notes))
    table = table if examples.all() else table[examples]

    used, found = np.unique(found[examples], return_inverse=True)
    spelt = _as_classes([words[at] for at in used], np.bincount(found), quoted(label))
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


def _not_classes(
    table: pd.DataFrame, label: str, found: Rows, words: list[str], notes: list[str]
) -> list[int]:
    """Those of the words that label only a remark, a row of units or a summary."""
    sizes = np.bincount(found[found >= 0])
    claims = [at for at, word in enumerate(words) if SUMMARY.search(folded(word))]
    claims = [at for at in claims if sizes[at] <= MOST_SUMMARIES][:MOST_SUMMARIES]
    alone = [at for at in {*found[:3], *found[-MOST_SUMMARIES:]} if at >= 0 and sizes[at] == 1]
    if not claims and not alone:
        return []
    cells = table.drop(columns=label).iloc[:, :JUDGED_COLUMNS]
    numbers = cells.map(lambda cell: read_number(cell).value).astype(float)
    ordinary = (found >= 0) & ~np.isin(found, claims + alone)

    def is_remark(row: int) -> bool:  # it has nothing else, or words where others have numbers
        misfits = cells.iloc[row].notna() & (numbers.count() > len(table) / 2)
        return numbers.iloc[row].count() == 0 and (cells.iloc[row].count() == 0 or misfits.any())

    def is_summary(row: int) -> bool:  # a word is not enough, since "Average" can be a class
        own, above = numbers.iloc[row].replace(0, np.nan), numbers[:row][ordinary[:row]]
        ways = ["sum", "mean", "median", "min", "max"] if found[row] in claims else ["sum"]
        results = above.agg(list(ways))
        close = np.any([np.isclose(results.round(n), own, 0.001, 0) for n in (9, 2, 1)], axis=0)
        return len(above) > 1 and bool(2 * close.sum(axis=1).max() > own.count())

    remarks = [at for at in alone if is_remark(int(np.argmax(found == at)))]
    totals = [
        at for at in {*claims, *alone} if all(map(is_summary, np.flatnonzero(found == at).tolist()))
    ]
    if remarks:
        notes.append(f"Left out {where(table.index[np.isin(found, remarks)])}: units or a remark.")
    if totals:
        notes.append(f"Left out {where(table.index[np.isin(found, totals)])}: a total or average.")
    return remarks + totals


def _as_classes(words: list[str], sizes: Rows, name: str) -> Labels:
    """As numbers if nothing is lost by that, and otherwise as text. Refuse a measurement."""
    read = [read_number(word) for word in words]
    values = np.array([number.value for number in read if number.unit is not None])
    count, whole = (
        len(set(values)),
        all(value.is_integer() and abs(value) < 1e15 for value in values),
    )
    if count >= max(FEWEST_TO_JUDGE, len(words) / 2):
        least, most = values.min(), values.max()
        # Codes for many classes count up and are all in use. Measurements thin out at the ends.
        counting = least in (0, 1) and most - least == count - 1 and 5 * sizes.min() >= sizes.max()
        are_codes = whole and (counting or 0 <= least < most <= LARGEST_CODE)
        if not are_codes and not (count <= MOST_NUMBER_CLASSES and are_few(count, sizes.sum())):
            raise InputError(
                f"The label column {name} has {count} different numbers in {sizes.sum()} rows, "
                f"from {least:g} to {most:g}. That is a measurement, not a set of classes. Choose "
                'another column, or add one that names groups, such as "small" and "large".'
            )
    is_version = any(re.search(r"[.,]\d*[1-9]0+$", word) for word in words)  # 3.10 is not 3.1
    if is_version or any(number.unit != "" or number.mark == ",?" for number in read):
        return np.array(words, object)
    return values.astype(np.int64) if whole else values
