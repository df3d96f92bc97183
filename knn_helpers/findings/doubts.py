"""Find what a learner should check: a value far out, and a column that does all the work."""

from typing import Any

import numpy as np
import pandas as pd

from ..evaluation import try_each_k
from ..support.checks import Floats, Rows
from .reading import Reading

FAR_OUT = 3  # times the width of the middle four fifths of a column
FAR_QUERY = 0.5  # of a feature's whole range. New rows often lie a little outside it
MOST_ROWS, MOST_COLUMNS = 2000, 20  # to try alone, so that a large study stays quick


def far_out(values: Floats) -> Any:
    """Which values lie far from the rest, as metres do among kilometres."""
    known = np.sort(values[~np.isnan(values)])
    tenth = max(1, len(known) // 10) if len(known) >= 10 else 0
    low, high = known[tenth], known[-1 - tenth]
    room = FAR_OUT * (high - low) or np.inf
    return (values < low - room) | (values > high + room)


def far_from_training(
    queries: pd.DataFrame, training: pd.DataFrame, share: float = FAR_QUERY
) -> list[str]:
    """The features in which a query lies outside the training rows, by a share of their range."""
    low, high = training.min(), training.max()
    room = share * (high - low)
    return [*queries.columns[((queries < low - room) | (queries > high + room)).any()]]


def scores_alone(reading: Reading, train: Rows, groups: Rows | None, seed: int) -> dict[str, float]:
    """The best cross-validation score of each promising column by itself."""
    rows = train[:MOST_ROWS]
    label, groups = reading.sheet.label, None if groups is None else groups[rows]
    labels = label.column.values[rows] if label.column else label.codes[rows]

    def changes_of_label(column: Any) -> Any:
        changes = np.diff(labels[np.argsort(column.values[rows], kind="stable")])
        return np.abs(changes).sum() if reading.regression else np.count_nonzero(changes)

    best = {}
    for column in sorted(reading.used, key=changes_of_label)[:MOST_COLUMNS]:
        alone = column.as_features(column.values[rows]).astype(float)
        k, scores = try_each_k(alone, labels, 25, seed, None, groups, reading.regression)
        best[column.name] = float(scores[k])
    return best
