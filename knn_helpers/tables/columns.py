"""Say why a column should be left out: it tells nothing, or it could flatter the score."""

import re

import numpy as np
import pandas as pd

from ..groups import names_owners
from ..support.checks import Floats, Labels, Rows
from .reading import Column
from .words import folded, quoted

# These are matched against a name's words: "PassengerId" is "passenger id".
ID_NAME = re.compile(
    r"(.* )?id( .*)?|unnamed \d+( \d+)?|(user|row|customer|patient)id|.*[编編序学學][号號]"
)
ID_NAME_IF_UNIQUE = re.compile(
    r"(.* )?(no|nr|num|number|nummer|numero|code)|#|index|idx|row|obs|record|serial|key"
    r"|sample|subject|case|patient|student|participant|person|player|customer|item"
)
OWNER_NAME = re.compile(
    r"((user|customer|patient|subject|student|pupil|participant|person|player) ?)?id"
)
TIME_NAME = re.compile(r"(.* )?(timestamp|time stamp|datetime)|date")
LONG_FILE = 20  # in fewer rows, a measurement can run 1, 2, 3 by chance or by design

IDS = "Left out, since it looks like row numbers or ids."
GIVES_AWAY = "Left out, since it may give the label away: each value goes with just one class."


def why_left_out(column: Column, values: Floats, found: Rows, classes: Labels) -> str:
    """A sentence, or "" for a column that can be used. Row r is of `classes[found[r]]`."""
    name, gaps = " ".join(_words(column.name)), np.isnan(values)
    if gaps.any():
        if gaps.mean() > 0.5:
            return "Left out as empty." if gaps.all() else "Left out as mostly empty."
        blank = np.bincount(found[~gaps], minlength=len(classes))[found] == 0
        if blank.sum() > max(2, gaps.sum() / 2):
            lacking = quoted(classes[found[blank.argmax()]])
            return f"Left out, since it may give the label away: no {lacking} row has a value."
        values, found = values[~gaps], found[~gaps]

    whole = bool((values == values.round()).all())
    if whole and ID_NAME.fullmatch(name) and len(set(values)) > 2:  # not "Have you an ID?"
        return IDS
    is_unix_time = any(unit < values.min() <= values.max() < 2.2 * unit for unit in (1e9, 1e12))
    if column.kind == "dates" or is_unix_time or TIME_NAME.fullmatch(name):
        return "Left out, since it looks like dates or times."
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
            return "Left out, since it may give the label away: a 1 marks one class."
    if whole and _is_an_id(name, values, found):
        return IDS
    in_order = whole and (np.all(values[1:] >= values[:-1]) or np.all(values[1:] <= values[:-1]))
    is_long = in_order and len(values) >= LONG_FILE and len(set(values)) >= 10
    if is_long and _changes(found) < min(2 * len(set(found)), len(found) / 3):
        return "Left out for following the order of the rows, which are grouped by class."
    return ""


def says_whose(column: Column, values: Floats, found: Rows) -> bool:
    """Whether a column that was left out tells which rows come from one person or thing."""
    return names_owners(values, found, bool(OWNER_NAME.fullmatch(" ".join(_words(column.name)))))


def _words(name: object) -> list[str]:
    return re.findall(r"[^\W_]+|#", folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name))))


def _decides(groups: Rows, values: Labels) -> bool:
    """Whether all the rows of a group have the same value."""
    of_group = np.empty(groups.max() + 1)
    of_group[groups] = values
    return bool((of_group[groups] == values).all())


def _is_an_id(name: str, values: Floats, found: Rows) -> bool:
    rows, distinct = len(values), len(pd.unique(values))
    is_unique = distinct > 0.9 * rows
    if name == "column 0":
        counts_rows = rows > 3 and values[0] in (0, 1) and (np.diff(values) == 1).all()
        if counts_rows or (is_unique and np.median(values) > 100_000):
            return True
    if ID_NAME_IF_UNIQUE.fullmatch(name) and (is_unique or names_owners(values, found)):
        return True
    if rows < LONG_FILE or np.ptp(values) >= 1.5 * distinct:
        return False
    # Measurements that lie this close together would repeat, and give a class a few stretches.
    if _decides((values - values.min()).astype(int), found) and names_owners(values, found):
        return _changes(found[values.argsort()]) > max(2 * len(set(found)), distinct / 4)
    return distinct == rows


def _changes(found: Rows) -> int:
    return int(np.count_nonzero(np.diff(found)))
