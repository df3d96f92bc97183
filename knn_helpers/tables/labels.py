"""Read the label column: one spelling for each class, and no measurements."""

import re
from collections import defaultdict

import numpy as np
import pandas as pd

from ..support.checks import Labels
from ..support.errors import InputError
from .numeric import NOT_KNOWN, NUMBER, text_to_numbers
from .words import folded, listed, quoted, tidy

MOST_WHOLE_CLASSES = 40  # unless they count 1, 2, 3 and so on
MOST_FRACTION_CLASSES = 12  # enough for ratings of 0.5 to 5 stars
FEWEST_TO_JUDGE = 5  # four rows may well be four classes


def read_labels(column: "pd.Series[str]", notes: list[str]) -> "pd.Series[str]":
    """The labels as a categorical column, with NaN where one is missing."""
    codes, distinct = pd.factorize(column)
    if len(distinct) == 0:
        raise InputError(f"The label column {quoted(column.name)} is empty. Choose another.")
    if column.dtype.kind in "iuf":
        labels = pd.Categorical.from_codes(codes, distinct)
        return pd.Series(labels, index=column.index, name=column.name)

    spellings = [tidy(str(text)) for text in distinct]
    missing = _missing_marks(set(spellings), notes)
    counts = np.bincount(codes[codes >= 0])
    classes: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for spelling, count in zip(spellings, counts):
        if spelling not in missing:
            classes[folded(spelling)][spelling] += count
    kept = [max(group, key=group.__getitem__) for group in classes.values()]
    if merged := [list(group) for group in classes.values() if len(group) > 1]:
        groups = "; ".join(listed(group) for group in merged[:5]) + "; ..." * (len(merged) > 5)
        notes.append(f"These spellings were taken as the same class: {groups}.")

    place = {spelling: code for code, group in enumerate(classes.values()) for spelling in group}
    new_codes = np.array([*(place.get(spelling, -1) for spelling in spellings), -1])[codes]
    labels = pd.Categorical.from_codes(new_codes, pd.Index(kept, dtype=object))
    return pd.Series(labels, index=column.index, name=column.name)


def _missing_marks(spellings: set[str], notes: list[str]) -> set[str]:
    """Those spellings that mean "no label". "None" is never one of them."""
    marks = NOT_KNOWN | (set() if "+" in spellings else {"-"})
    others = spellings - marks
    if "NA" in spellings and others and all(re.fullmatch("[A-Z]{2}", word) for word in others):
        notes.append('"NA" was taken as a class, because the other classes are codes like it.')
        marks = marks - {"NA"}
    if found := sorted(spellings & marks - {""}):
        notes.append(f"{listed(found)} was taken as a missing label. If it is a class, rename it.")
    return marks


def as_classes(labels: "pd.Series[str]", decimal: str | None, notes: list[str]) -> Labels:
    """The labels as numbers if all of them are numbers, and otherwise as text."""
    codes, distinct = pd.factorize(labels.cat.codes)
    classes = np.asarray(labels.cat.categories)[distinct]
    name, rows = quoted(labels.name), len(labels)
    if classes.dtype == object:
        is_numeric = [any(number.fullmatch(word) for number in NUMBER.values()) for word in classes]
        lines = labels.index[~labels.duplicated()]
        as_text = pd.Series(classes, index=lines, name=labels.name)
        if 2 * sum(is_numeric) > len(classes):
            values = text_to_numbers(as_text, decimal, [])
            _refuse_measurement(values[~np.isnan(values)], rows, name)
            if np.isnan(values).any():
                words = listed(classes[np.isnan(values)])
                notes.append(f"The labels are numbers, except for {words}, so all stay text.")
            else:
                classes = values
    else:
        _refuse_measurement(classes, rows, name)
    if classes.dtype.kind == "f" and _are_whole(classes):
        classes = classes.astype(np.int64)

    if len(set(classes)) == 1:
        raise InputError(
            f"Every complete row has {quoted(classes[0])} in the label column {name}. "
            "There must be at least two classes to choose from."
        )
    if len(classes) >= FEWEST_TO_JUDGE and len(classes) > 0.9 * rows:
        raise InputError(
            f"The label column {name} has {len(classes)} different values in {rows} rows, such "
            f"as {listed(classes, most=3)}. They are names or ids, not classes. "
            "Choose a column whose values repeat."
        )
    return classes[codes]


def _are_whole(values: Labels) -> bool:
    return bool((np.abs(values) < 2**63).all() and (values == np.round(values)).all())


def _refuse_measurement(values: Labels, rows: int, name: str) -> None:
    count, whole = len(values), _are_whole(values)
    are_codes = whole and count > 0 and values.max() - values.min() == count - 1
    if count < FEWEST_TO_JUDGE or (are_codes and values.min() in (0, 1)):
        return
    too_many = count > (MOST_WHOLE_CLASSES if whole else MOST_FRACTION_CLASSES)
    if too_many or (2 * count > rows and not are_codes):
        raise InputError(
            f"The label column {name} has {count} different numbers in {rows} rows, from "
            f"{values.min():g} to {values.max():g}. That is a measurement, not a set of classes. "
            'Choose another column, or add one that names groups, such as "small" and "large".'
        )
