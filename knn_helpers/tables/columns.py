"""Say why a column should be left out: it tells nothing, or it could flatter the score."""

import re

import numpy as np
import pandas as pd

from ..support.checks import Floats, Labels, Rows
from .layout import unnamed
from .values import Values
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

IDS = "Left out, since it looks like row numbers or ids, which measure nothing."
TIMES = "Left out, since dates and times tell when a row was written, not what it is."
GIVES_AWAY = "Left out, since it gives the label away: each value goes with just one class."


def why_left_out(column: str, read: Values, found: Rows, classes: Labels) -> str:
    """A sentence, or "" for a column that can be used. Row r is of `classes[found[r]]`."""
    name, values = " ".join(_words(column)), read.values
    known = ~np.isnan(values)
    if not known.all():
        if not known.any():
            return "Left out, since it is empty."
        blank = np.bincount(found[known], minlength=len(classes))[found] == 0
        if blank.sum() > max(2, (~known).sum() / 2):
            return (
                "Left out, since it gives the label away: it is empty for every "
                f"{quoted(classes[found[blank.argmax()]])}."
            )
        if 2 * known.sum() < len(known):
            return "Left out, since it is mostly empty."
        values, found = values[known], found[known]

    whole = bool((values == values.round()).all())
    if whole and ID_NAME.fullmatch(name):
        return IDS
    if read.kind == "dates" or TIME_NAME.fullmatch(name):
        return TIMES
    if read.kind == "text":
        return "Left out, since it has too many different words, as names and free text do."
    if read.kind == "words":
        if len(read.words) == 1 and known.all():
            return "Left out, since it is the same in every row."
        return GIVES_AWAY if _decides(values.astype(int), found) and np.ptp(found) else ""
    if _decides(found, values) and len(values) > len(classes) + 1:
        marked = classes[found[values == 1][:1]]
        if len(set(values)) == len(set(found)) > 1:
            return GIVES_AWAY
        if set(values) == {0, 1} and set(_words(marked[0])) <= set(name.split()):  # "is_gull"
            return "Left out, since it gives the label away: it marks one class."
    least, most = values.min(), values.max()
    if any(scale < least < most < 2.2 * scale for scale in (1e9, 1e12)):  # Unix time, 2001 to 2039
        return TIMES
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
    if name == unnamed(0) and (counts_rows or (is_unique and np.median(values) > 100_000)):
        return IDS
    # Real measurements that lie this close together would repeat.
    is_dense = distinct == rows >= LONG_FILE and np.ptp(values) < 1.5 * rows
    if is_dense or (is_unique and ID_NAME_IF_UNIQUE.fullmatch(name)):
        return IDS
    in_order = rows >= LONG_FILE and distinct >= 10 and (steps.min() >= 0 or steps.max() <= 0)
    if in_order and np.count_nonzero(np.diff(found)) < min(2 * len(set(found)), rows / 3):
        return "Left out, since it only follows the file's order, which is grouped by class."
    return ""
