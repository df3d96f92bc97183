"""Find what a learner should check: a value far out, and a column that does all the work."""

from typing import Any

import numpy as np
import pandas as pd

from ..evaluation import FOLDS, cross_validate, fewest_training_rows
from ..splitting import fold_numbers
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


def far_from_training(queries: pd.DataFrame, training: pd.DataFrame) -> list[str]:
    """The features in which no training row comes near a query."""
    low, high = training.min(), training.max()
    room = FAR_QUERY * (high - low)
    return [*queries.columns[((queries < low - room) | (queries > high + room)).any()]]


def scores_alone(reading: Reading, train: Rows, groups: Rows | None, seed: int) -> dict[str, float]:
    """The best cross-validation score of each promising column by itself."""
    rows = train[:MOST_ROWS]
    classes, groups = reading.sheet.label.codes[rows], None if groups is None else groups[rows]
    folds = min(FOLDS, len(rows))
    ks = range(1, min(25, fewest_training_rows(fold_numbers(classes, folds, seed, groups))) + 1)

    def changes_of_class(column: Any) -> Any:
        return np.count_nonzero(np.diff(classes[np.argsort(column.values[rows], kind="stable")]))

    scores = {}
    for column in sorted(reading.used, key=changes_of_class)[:MOST_COLUMNS]:
        alone = column.as_features(column.values[rows]).astype(float)
        means = cross_validate(alone, classes, ks, folds, seed, groups=groups, fill=True)["mean"]
        scores[column.name] = float(means.max())
    return scores
