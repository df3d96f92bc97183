"""Choose settings by cross-validation, without touching the test set."""

from collections.abc import Iterable
from dataclasses import replace
from math import lcm
from typing import Any

import numpy as np
import pandas as pd

from .classifier import KNNClassifier
from .duplicates import as_groups
from .missing_values import fill_missing
from .search.voting import running_vote, vote_weights
from .splitting import fold_numbers
from .support import checks
from .support.checks import Floats, Rows
from .support.display import say, with_progress
from .support.errors import InputError
from .support.table import Table

FOLDS = 5
LARGEST_QUICK_GROUP = 100  # leaving one out in one search needs this many spare neighbours a row


def cross_validate(
    features: Any,
    labels: Any,
    ks: Iterable[int] | int,
    folds: int = FOLDS,
    seed: int = 0,
    scale: str | None = None,
    metric: str = "euclidean",
    p: float | None = None,
    weights: str = "uniform",
    groups: Any = "copies",
    fill: bool = False,
) -> pd.DataFrame:
    """For each k, the "mean" and "std" of the accuracy over the folds.

    Each fold takes a turn as the validation set, and the scaler is learnt from the other folds.
    With as many folds as rows, this is leave-one-out. With ks in rising order,
    `["mean"].idxmax()` is the course's choice of k: the best mean, and the smallest k on a tie.
    `groups` is as in `Dataset.split`. With `fill`, the other folds fill in missing values.

    >>> cross_validate([[1], [2], [8], [9]], ["a", "a", "b", "b"], [1, 3], folds=4)["mean"].tolist()
    [1.0, 0.0]
    """
    table, classes, groups = _as_examples(features, labels, groups, fill)
    fold_of_row = fold_numbers(classes, folds, seed, groups)
    sizes = np.bincount(fold_of_row)
    ks = _as_ks(ks, fewest_training_rows(fold_of_row))
    model = KNNClassifier(max(ks), metric, p, weights, scale)

    places, has_missing = np.subtract(ks, 1), fill and np.isnan(table).any()
    if (
        folds == len(table)
        and scale is None
        and not has_missing
        and max(sizes) <= LARGEST_QUICK_GROUP
    ):
        right = _leave_one_out(model, table, classes, fold_of_row)[:, places]
    else:
        right = np.empty((len(sizes), len(ks)), dtype=np.intp)
        for fold in with_progress(range(len(sizes)), "Cross-validating"):
            held = fold_of_row == fold
            filled = fill_missing(table, table[~held]) if has_missing else table
            model.fit(filled[~held], classes[~held])
            winners = model.winners_for_each_k(filled[held])[places]
            right[fold] = (model.classes_[winners] == classes[held]).sum(axis=1)
    summary = {"mean": _exact_means(right, sizes), "std": (right / sizes[:, None]).std(axis=0)}
    return pd.DataFrame(summary, index=pd.Index(ks, name="k"))


def compare_settings(
    features: Any, labels: Any, largest_k: int = 25, seed: int = 0
) -> pd.DataFrame:
    """The best k with and without min-max scaling, by 5-fold cross-validation. Best row first.

    On a tie, no scaling and the smaller k win. A small table gets fewer folds and smaller ks.
    """
    checks.check_k(largest_k)
    table, classes, groups = _as_examples(features, labels, "copies", fill=False)
    folds = min(FOLDS, len(table))
    training_rows = fewest_training_rows(fold_numbers(classes, folds, seed, groups))
    ks = range(1, min(largest_k, training_rows) + 1)
    results = []
    for scale in (None, "minmax"):
        means = cross_validate(table, classes, ks, folds, seed, scale, groups=groups)["mean"]
        results.append((scale, ks[int(means.argmax())], float(means.max())))
    results.sort(key=lambda result: -result[2])
    return Table(results, columns=["scale", "k", "accuracy"], dtype=object)


def fewest_training_rows(fold_of_row: Rows) -> int:
    """The largest k that every fold allows."""
    return len(fold_of_row) - int(np.bincount(fold_of_row).max())


def _as_examples(
    features: Any, labels: Any, groups: Any, fill: bool
) -> tuple[Floats, Rows, Rows | None]:
    table, _ = checks.as_features(features, missing_ok=fill)
    classes, _ = pd.factorize(checks.as_labels_of(features, labels, len(table)))
    checks.check_same_order(features, groups)
    groups, notes = as_groups(groups, table, classes)
    for note in notes:
        say(note)
    return table, classes, groups


def _leave_one_out(model: KNNClassifier, table: Floats, classes: Rows, fold_of_row: Rows) -> Rows:
    """Each fold's right answers at each k. With no scaler to learn again, one search serves all."""
    sizes = np.bincount(fold_of_row)
    wider = replace(model, k=model.k + int(sizes.max()))
    distances, rows = wider.fit(table, classes).kneighbors(table)
    others = fold_of_row[rows] != fold_of_row[:, None]
    others &= others.cumsum(axis=1) <= model.k
    distances, rows = distances[others].reshape(-1, model.k), rows[others].reshape(-1, model.k)
    winners, _ = running_vote(
        classes[rows], vote_weights(distances, model.weights), classes.max() + 1
    )
    return np.array([np.bincount(fold_of_row, at_k == classes) for at_k in winners], np.intp).T


def _exact_means(right: Rows, sizes: Rows) -> Floats:
    """Each k's mean accuracy, added up as fractions so that rounding cannot break a tie."""
    distinct = np.unique(sizes).tolist()
    common = lcm(*distinct)
    total = sum(right[sizes == n].sum(axis=0).astype(object) * (common // n) for n in distinct)
    return np.array(total / (common * len(sizes)), dtype=float)


def _as_ks(ks: Any, training_rows: int) -> list[int]:
    checked = []
    for k in ks if isinstance(ks, Iterable) else [ks]:
        checks.check_k(k, training_rows)
        checked.append(int(k))
    if not checked:
        raise InputError("There is no k to try. Give some, such as ks=range(1, 21).")
    return checked
