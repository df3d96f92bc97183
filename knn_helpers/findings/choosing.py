"""Decide whether a column is left out. The order of the rows has no say in it."""

import re
from typing import Any

import numpy as np
import pandas as pd

from ..support.checks import Floats, Rows
from ..tables.columns import Column
from ..tables.labels import Label
from ..tables.text import folded
from .wording import LeftOut

# These are matched against a name's words: "PassengerId" is "passenger id".
ID_NAME = re.compile(r"(.* )?id( .*)?|unnamed \d+( \d+)?|rowid|.*[编編序][号號]")
ID_NAME_IF_UNIQUE = re.compile(
    r"(.* )?(no|nr|num|number|nummer|numero|code)|#|index|idx|row|obs|record|serial|key|sample"
    r"|case|item|(.* )?(tele)?phone"
)
TIME_NAME = re.compile(r"(.* )?(timestamp|time stamp|datetime)|date")
# Money and populations run to billions too, so the size of the numbers is not enough.
UNIX_TIME_NAME = re.compile(
    r"(.* )?((?<!all )time|(?<!to )date|stamp|ts|epoch|unix|utc|created|updated|modified|at)"
    r"( (s|ms|seconds))?|.*([时時][间間]戳?|日期)"
)
MANY_NUMBERS = 20  # in fewer rows, a measurement can run 1, 2, 3 by chance or by design
MANY_ROWS = 10  # outside the largest class, before a pattern counts as evidence


def why_left_out(column: Column, label: Label) -> LeftOut | None:
    name, missing = name_words(column.name), np.isnan(column.values)
    values = column.values[~missing] if missing.any() else column.values
    if 2 * len(values) < len(missing):
        return LeftOut.EMPTY
    if column.kind == "dates" or TIME_NAME.fullmatch(name):
        return LeftOut.DATES
    if UNIX_TIME_NAME.fullmatch(name) and _could_be_unix_times(values):
        return LeftOut.UNIX_TIMES
    if _are_ids(name, values, column.kind == "numbers"):
        return LeftOut.IDS
    if column.kind == "text":
        return LeftOut.TEXT
    if len(column.words) == 1 and not missing.any():
        return LeftOut.CONSTANT
    if label.column is None:
        return _leak(column, label, missing)
    is_multiple = not column.words and _are_multiples(values, label.column.values[~missing])
    return LeftOut.MULTIPLE_OF_LABEL if is_multiple else None


def name_words(name: object) -> str:
    spaced = folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name)))
    return " ".join(re.findall(r"[^\W_]+|#", spaced))


def _could_be_unix_times(values: Floats) -> bool:
    """Whether all fall in 2001 to 2039, as seconds or as milliseconds since 1970."""
    return any(unit < values.min() <= values.max() < 2.2 * unit for unit in (1e9, 1e12))


def _are_ids(name: str, values: Floats, are_numbers: bool) -> bool:
    is_named = ID_NAME.fullmatch(name)
    could_be_unique = are_numbers and np.ptp(values) + 1 >= 0.9 * len(values)
    if not (is_named or could_be_unique) or (values != values.round()).any():
        return False
    different = np.sort(pd.unique(values))
    if is_named or len(different) <= max(2, 0.9 * len(values)):
        return bool(is_named) and len(different) > 2  # not "Have you an ID?"
    is_first_unnamed = name == "column 0"  # not translated: the reader's name for it
    if ID_NAME_IF_UNIQUE.fullmatch(name) or (is_first_unnamed and np.median(values) > 100_000):
        return True
    steps = np.diff(different)  # a running number stays one when a few rows have been deleted
    return len(different) == len(values) >= MANY_NUMBERS and (steps == steps.min()).mean() > 0.75


def _are_multiples(values: Floats, labels: Floats) -> bool:
    """Whether they are the labels in another unit, in many rows: a yearly rent, or one in cents."""
    largest = np.abs(labels).argmax()
    factor = values[largest] / (labels[largest] or 1)
    return bool(np.allclose(values, factor * labels, 1e-9, 0)) and len(set(values)) >= MANY_ROWS


def _leak(column: Column, label: Label, missing: Any) -> LeftOut | None:
    """Predicting well is no leak. Being the label under another name, in many rows, is."""
    values, classes = column.values, label.codes
    if missing.any():
        values, classes = values[~missing], classes[~missing]
        unasked = (np.bincount(classes, minlength=len(label.values)) == 0)[label.codes].sum()
        if unasked >= max(MANY_ROWS, missing.sum() / 2):
            return LeftOut.FOLLOW_UP
    if column.words:
        repeats = _decides(values.astype(int), classes)
    elif repeats := _decides(classes, values):
        marked = name_words(label.values[classes[values.argmax()]])
        is_marker = set(values) == {0, 1} and f" {marked} " in f" {name_words(column.name)} "
        repeats = is_marker or len(set(values)) == len(set(classes))  # "is_gull", or a code
    if not repeats:
        return None
    # Rows of the largest class agree by chance, and the first row with a value proves nothing.
    others = values[classes != np.bincount(classes).argmax()]
    return LeftOut.REPEATS_LABEL if len(others) - len(set(others)) >= MANY_ROWS else None


def _decides(kinds: Rows, values: Floats | Rows) -> bool:
    """Whether all the rows of one kind have the same value."""
    if len(kinds) > 999 and not _decides(kinds[:999], values[:999]):  # most columns fail early
        return False
    of_kind = np.empty(kinds.max() + 1)
    of_kind[kinds] = values
    return bool((of_kind[kinds] == values).all())
