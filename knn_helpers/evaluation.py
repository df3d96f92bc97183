"""Choose settings by cross-validation, without touching the test set."""

from collections.abc import Iterable
from dataclasses import replace
from math import lcm
from typing import Any

import numpy as np
import pandas as pd

from .classifier import KNNClassifier
from .search.voting import running_vote, vote_weights
from .splitting import fold_numbers
from .support import checks
from .support.checks import Floats, Rows
from .support.display import Table, with_progress
from .support.errors import InputError


def cross_validate(
    features: Any,
    labels: Any,
    ks: Iterable[int] | int,
    folds: int = 5,
    seed: int = 0,
    scale: str | None = None,
    metric: str = "euclidean",
    p: float | None = None,
    weights: str = "uniform",
) -> pd.DataFrame:
    """For each k, the "mean" and "std" of the accuracy over the folds.

    Each fold takes a turn as the validation set, and the scaler is learnt from the other folds.
    With as many folds as rows, this is leave-one-out. With ks in rising order,
    `["mean"].idxmax()` is the course's choice of k: the best mean, and the smallest k on a tie.

    >>> cross_validate([[1], [2], [8], [9]], ["a", "a", "b", "b"], [1, 3], folds=4)["mean"].tolist()
    [1.0, 0.0]
    """
    table, _ = checks.as_features(features)
    classes, _ = pd.factorize(checks.as_labels(labels, len(table)))
    fold_of_row = fold_numbers(classes, folds, seed)
    ks = _as_ks(ks, _fewest_training_rows(len(table), folds))
    model = KNNClassifier(max(ks), metric, p, weights, scale)

    places = np.subtract(ks, 1)
    if folds == len(table) and scale is None:
        right = _leave_one_out(model, table, classes)[places].T
    else:
        right = np.empty((folds, len(ks)), dtype=np.intp)
        for fold in with_progress(range(folds), "Cross-validating"):
            held = fold_of_row == fold
            model.fit(table[~held], classes[~held])
            winners = model.winners_for_each_k(table[held])[places]
            right[fold] = (model.classes_[winners] == classes[held]).sum(axis=1)
    sizes = np.ones(folds, np.intp) if folds == len(table) else np.bincount(fold_of_row)
    summary = {"mean": _exact_means(right, sizes), "std": (right / sizes[:, None]).std(axis=0)}
    return pd.DataFrame(summary, index=pd.Index(ks, name="k"))


def compare_settings(
    features: Any, labels: Any, largest_k: int = 25, seed: int = 0
) -> pd.DataFrame:
    """The best k with and without min-max scaling, by 5-fold cross-validation. Best row first.

    On a tie, no scaling and the smaller k win. A small table gets fewer folds and smaller ks.
    """
    checks.check_k(largest_k)
    folds, training_rows = usual_folds(len(checks.as_labels(labels)))
    ks = range(1, min(largest_k, training_rows) + 1)
    results = []
    for scale in (None, "minmax"):
        means = cross_validate(features, labels, ks, folds, seed, scale)["mean"]
        results.append((scale, ks[int(means.argmax())], float(means.max())))
    results.sort(key=lambda result: -result[2])
    return Table(results, columns=["scale", "k", "accuracy"], dtype=object)


def usual_folds(rows: int) -> tuple[int, int]:
    """Five folds, or fewer for a tiny table, and the fewest training rows that a fold leaves."""
    folds = min(5, rows)
    return folds, _fewest_training_rows(rows, folds)


def _leave_one_out(model: KNNClassifier, table: Floats, classes: Rows) -> Rows:
    """1 where a row is right, at each k. With no scaler to learn again, one search serves all."""
    distances, rows = replace(model, k=model.k + 1).fit(table, classes).kneighbors(table)
    others = rows != np.arange(len(table))[:, None]
    others[others.all(axis=1), -1] = False  # earlier copies pushed the row off its own list
    distances, rows = distances[others].reshape(-1, model.k), rows[others].reshape(-1, model.k)
    winners, _ = running_vote(
        classes[rows], vote_weights(distances, model.weights), classes.max() + 1
    )
    return (winners == classes).astype(np.intp)


def _exact_means(right: Rows, sizes: Rows) -> Floats:
    """Each k's mean accuracy, added up as fractions so that rounding cannot break a tie."""
    distinct = np.unique(sizes).tolist()
    common = lcm(*distinct)
    total = sum(right[sizes == n].sum(axis=0).astype(object) * (common // n) for n in distinct)
    return np.array(total / (common * len(sizes)), dtype=float)


def _fewest_training_rows(rows: int, folds: int) -> int:
    return rows - int(np.ceil(rows / folds))


def _as_ks(ks: Any, training_rows: int) -> list[int]:
    checked = []
    for k in ks if isinstance(ks, Iterable) else [ks]:
        checks.check_k(k, training_rows)
        checked.append(int(k))
    if not checked:
        raise InputError("There is no k to try. Give some, such as ks=range(1, 21).")
    return checked
