"""Say why a column should be left out: it tells nothing, or it could flatter the score."""

import re

import numpy as np
import pandas as pd

from ..support.checks import Floats, Labels, Rows
from .reading import Column
from .words import folded, quoted

# These are matched against a name's words: "PassengerId" is "passenger id".
ID_NAME = re.compile(
    r"(.* )?id( .*)?|unnamed \d+( \d+)?|(user|row|customer|patient)id|.*[编編序学學][号號]"
)
ID_NAME_IF_UNIQUE = re.compile(
    r"(.* )?(no|nr|num|number|nummer|numero|code)|#|index|idx|row|obs|record|serial|key"
    r"|sample|subject|case|patient|student|participant|person|customer|item"
)
TIME_NAME = re.compile(r"(.* )?(timestamp|time stamp|datetime)|date")
LONG_FILE = 20  # in fewer rows, a measurement can run 1, 2, 3 by chance or by design

IDS = "Left out as row numbers or ids, which measure nothing."
TIMES = "Left out as dates or times, which may only tell when a row was written."
GIVES_AWAY = "Left out for giving the label away: each value goes with just one class."


def why_left_out(column: Column, values: Floats, found: Rows, classes: Labels) -> str:
    """A sentence, or "" for a column that can be used. Row r is of `classes[found[r]]`."""
    name, gaps = " ".join(_words(column.name)), np.isnan(values)
    if gaps.any():
        if gaps.mean() > 0.5:
            return "Left out as empty." if gaps.all() else "Left out as mostly empty."
        blank = np.bincount(found[~gaps], minlength=len(classes))[found] == 0
        if blank.sum() > max(2, gaps.sum() / 2):
            lacking = quoted(classes[found[blank.argmax()]])
            return f"Left out for giving the label away: no {lacking} row has a value."
        values, found = values[~gaps], found[~gaps]

    whole = bool((values == values.round()).all())
    if whole and ID_NAME.fullmatch(name):
        return IDS
    is_unix_time = any(unit < values.min() <= values.max() < 2.2 * unit for unit in (1e9, 1e12))
    if column.kind == "dates" or is_unix_time or TIME_NAME.fullmatch(name):
        return TIMES
    if column.kind == "text":
        return "Left out for having too many different words, as names and free text do."
    if column.kind == "words":
        if len(column.words) == 1 and not gaps.any():
            return "Left out as the same in every row."
        return GIVES_AWAY if _decides(values.astype(int), found) and np.ptp(found) else ""
    if _decides(found, values) and len(values) > len(classes) + 1:
        if len(set(values)) == len(set(found)) > 1:
            return GIVES_AWAY
        marked = set(_words(classes[found[values.argmax()]]))
        if set(values) == {0, 1} and marked <= set(name.split()):  # such as "is_gull"
            return "Left out for giving the label away: a 1 marks one class."
    return _why_an_id(name, values, found) if whole else ""


def _words(name: object) -> list[str]:
    return re.findall(r"[^\W_]+|#", folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name))))


def _decides(groups: Rows, values: Labels) -> bool:
    """Whether all the rows of a group have the same value."""
    of_group = np.empty(groups.max() + 1)
    of_group[groups] = values
    return bool((of_group[groups] == values).all())


def _why_an_id(name: str, values: Floats, found: Rows) -> str:
    rows, distinct, steps = len(values), len(pd.unique(values)), np.diff(values)
    is_unique = distinct > 0.9 * rows
    counts_rows = rows > 3 and values[0] in (0, 1) and (steps == 1).all()
    if name == "column 0" and (counts_rows or (is_unique and np.median(values) > 100_000)):
        return IDS
    # Real measurements that lie this close together would repeat.
    is_dense = distinct == rows >= LONG_FILE and np.ptp(values) < 1.5 * rows
    if is_dense or (is_unique and ID_NAME_IF_UNIQUE.fullmatch(name)):
        return IDS
    in_order = rows >= LONG_FILE and distinct >= 10 and (steps.min() >= 0 or steps.max() <= 0)
    if in_order and np.count_nonzero(np.diff(found)) < min(2 * len(set(found)), rows / 3):
        return "Left out for following the order of the rows, which are grouped by class."
    return ""
