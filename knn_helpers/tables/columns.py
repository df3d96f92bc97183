"""Find the columns that were asked for, or choose those that make honest features."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..support.checks import Floats, is_whole
from ..support.errors import InputError
from .cells import unnamed
from .words import columns_called, folded, listed, quoted

Column = str | int

MOST_NAMES_SHOWN = 60
# These are matched against a name's words: "PassengerId" is "passenger id".
ID_NAME = re.compile(
    r"(.* )?id( .*)?|unnamed \d+( \d+)?|(user|row|customer|patient)id|.*[编編序学學][号號]"
)
ID_NAME_IF_UNIQUE = re.compile(
    r"(.* )?(no|nr|num|number|nummer|numero|code)|#|index|idx|row|obs|record|serial|key"
    r"|sample|subject|case|patient|student|participant|person|customer|item"
)
CLASS_WORDS = {"label", "class", "target", "category", "code", "encoded"}
ENOUGH_ROWS = 20  # in fewer rows, a measurement can run 1, 2, 3 by chance or by design


def find_column(column: Any, names: list[str], doubt: str = "") -> str:
    """The name of the column with this name, in any spelling, or at this position."""
    if isinstance(column, str):
        if column in names:
            return column
        matches = [name for name in names if folded(name) == folded(column)]
        if len(matches) == 1:
            return matches[0]
    elif is_whole(column) and -len(names) <= column < len(names):
        return names[int(column)]
    raise InputError(
        f"There is no column {column!r}. The columns are {listed(names, MOST_NAMES_SHOWN)}. Give "
        f"one of these names, or a position from 0 to {len(names) - 1}. {doubt}".strip()
    )


def find_features(features: Any, names: list[str], label: str, doubt: str) -> list[str]:
    several = isinstance(features, Iterable) and not isinstance(features, str)
    asked = list(features) if several else [features]
    found = [find_column(column, names, doubt) for column in asked]
    if not found:
        raise InputError("features is empty. List at least one column, or leave features out.")
    if label in found:
        raise InputError(f"{quoted(label)} is the label, so it cannot also be in features.")
    if len(set(found)) < len(found):
        twice = next(name for name in found if found.count(name) > 1)
        raise InputError(f"features has the column {quoted(twice)} twice. List it once.")
    return found


def choose_features(
    cells: pd.DataFrame,
    numbers: pd.DataFrame,
    labels: "pd.Series[str]",
    has_header: bool,
    notes: list[str],
) -> list[str]:
    """Every column of numbers that would not give a false result."""
    codes = labels.cat.codes.to_numpy()
    has_label = codes >= 0
    chosen, left_out = [], defaultdict(list)
    for position, name in enumerate(cells.columns):
        if name == labels.name:
            continue
        if name not in numbers:
            left_out["text, not numbers"].append(name)
            continue
        values = numbers[name].to_numpy()
        known = has_label & ~np.isnan(values)
        is_unnamed = name == unnamed(position)
        if not known.any():
            left_out["no values"].append(name)
        elif is_unnamed and has_header and 2 * known.sum() < len(values):
            left_out["no name and few values"].append(name)
        elif _is_id(name, values[known], position == 0, is_unnamed, has_header, notes):
            left_out["row numbers or ids, which measure nothing"].append(name)
        elif _is_label_again(name, values[known], codes[known], labels, notes):
            left_out["the label again, which gives the answer away"].append(name)
        else:
            chosen.append(name)
    reasons = [f"Left out {columns_called(names)}: {why}." for why, names in left_out.items()]
    if not chosen:
        advice = "Add a column of measurements, or name one with features=[...]."
        raise InputError(" ".join(["No column of numbers is left to use.", *reasons, advice]))
    notes += reasons
    return chosen


def _words(name: object) -> list[str]:
    return re.findall(r"[^\W_]+|#", folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name))))


def _is_id(
    name: str, values: Floats, is_first: bool, is_unnamed: bool, has_header: bool, notes: list[str]
) -> bool:
    if not values[0].is_integer() or (values != np.round(values)).any():
        return False
    words = " ".join(_words(name))
    if ID_NAME.fullmatch(words) or (is_first and is_unnamed and has_header):
        return True
    rows, span = len(values), values.max() - values.min() + 1
    if span < 0.9 * rows:  # a quick way to see that many values repeat
        return False
    distinct = len(pd.unique(values))
    if distinct == rows:
        if ID_NAME_IF_UNIQUE.fullmatch(words):
            return True
        # Real measurements that lie this close together would repeat.
        if rows >= ENOUGH_ROWS and span <= 1.5 * rows:
            return True
    counts_rows = (
        rows > 3 and values[0] in (0, 1) and np.array_equal(values, values[0] + np.arange(rows))
    )
    if is_first and is_unnamed and counts_rows:
        return True
    if counts_rows or (is_unnamed and distinct > 0.9 * rows and np.median(values) > 100_000):
        notes.append(_kept(name, "it looks like row numbers or ids"))
    return False


def _is_label_again(
    name: str, values: Floats, codes: NDArray[Any], labels: "pd.Series[str]", notes: list[str]
) -> bool:
    """Whether it is a code for the class. The number of legs, 2 or 4, is not."""
    classes = labels.cat.categories
    by_class = np.full(len(classes), np.nan)
    for rows in (slice(100), slice(None)):  # a first look is enough for nearly every column
        by_class[codes[rows]] = values[rows]
        if (by_class[codes[rows]] != values[rows]).any():
            return False
    by_class, classes = by_class[~np.isnan(by_class)], classes[~np.isnan(by_class)]
    levels = np.unique(by_class).tolist()
    if len(levels) == 1 or len(values) < len(classes) + 2:
        return False
    words, label_words = set(_words(name)), set(_words(labels.name)) - {"column"}
    names_a_class = any(set(_words(label)) <= words for label in classes[by_class == 1][:1])
    if levels == [0, 1] and names_a_class:  # such as "is_gull"
        return True
    if len(levels) < len(classes):
        return False
    counting = [list(range(start, start + len(levels))) for start in (0, 1)]
    is_copy = by_class.tolist() == classes.tolist()
    if is_copy or levels in [*counting, [-1, 1]] or words & (CLASS_WORDS | label_words):
        return True
    notes.append(_kept(name, "it has just one value for each class, like a copy of the label"))
    return False


def _kept(name: str, doubt: str) -> str:
    return (
        f"Kept the column {quoted(name)}, but {doubt}. "
        "If it is not a measurement, list the others in features=[...]."
    )
