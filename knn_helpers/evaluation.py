"""Choose settings by cross-validation, without touching the test set."""

from collections.abc import Iterable
from dataclasses import replace
from math import lcm
from typing import TYPE_CHECKING, Any

import numpy as np

from .classifier import KNNClassifier
from .duplicates import asks_for_duplicates, find_groups
from .missing_values import fill_missing
from .regressor import KNNRegressor, running_mean
from .search.voting import running_vote, vote_weights
from .splitting import fold_numbers
from .support import checks
from .support.checks import Floats, Labels, Rows
from .support.display import say, with_progress
from .support.errors import InputError
from .support.language import tr
from .support.notes import on_duplicates
from .support.numbering import number_as_met

if TYPE_CHECKING:
    import pandas as pd

Model = KNNClassifier | KNNRegressor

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
    regression: bool = False,
) -> "pd.DataFrame":
    """For each k, the "mean" and "std" of the accuracy over the folds.

    Each fold takes a turn as the validation set, and the scaler is learnt from the other folds.
    With as many folds as rows, this is leave-one-out. With ks in rising order,
    `["mean"].idxmax()` is the course's choice of k: the best mean, and the smallest k on a tie.
    `groups` is as in `Dataset.split`. With `fill`, the other folds fill in missing values.

    With `regression=True`, the labels are numbers to predict. "error", the mean absolute error,
    then takes the place of "mean", and `["error"].idxmin()` is the choice of k.

    >>> cross_validate([[1], [2], [8], [9]], ["a", "a", "b", "b"], [1, 3], folds=4)["mean"].tolist()
    [1.0, 0.0]
    """
    import pandas as pd

    table, labels, groups = _as_examples(features, labels, groups, fill, regression)
    fold_of_row = fold_numbers(labels, folds, seed, groups, stratify=not regression)
    ks = _as_ks(ks, fewest_training_rows(fold_of_row))
    model = (KNNRegressor if regression else KNNClassifier)(max(ks), metric, p, weights, scale)
    means, stds = score_each_k(model, table, labels, fold_of_row, one_search=folds == len(table))
    places = np.subtract(ks, 1)
    summary = {"error" if regression else "mean": means[places], "std": stds[places]}
    return pd.DataFrame(summary, index=pd.Index(ks, name="k"))


def score_each_k(
    model: Model, table: Floats, labels: Labels, fold_of_row: Rows, one_search: bool = False
) -> tuple[Floats, Floats]:
    """The mean and the deviation of the folds' scores, at every k from 1 up to the model's.

    A classifier's score is its accuracy, and a regressor's is its mean absolute error.
    `one_search` is quicker for very many folds, and is used where no fold has anything to learn.
    """
    sizes, has_missing = np.bincount(fold_of_row), np.isnan(table).any()
    if one_search and not model.scale and not has_missing and max(sizes) <= LARGEST_QUICK_GROUP:
        totals = _leave_one_out(model, table, labels, fold_of_row)
    else:
        totals = np.empty((len(sizes), model.k))
        for fold in with_progress(range(len(sizes)), tr("Cross-validating")):
            held = fold_of_row == fold
            filled = fill_missing(table, table[~held]) if has_missing else table
            model.fit(filled[~held], labels[~held])
            totals[fold] = _marks(model, filled[held], labels[held]).sum(axis=1)
    scores = totals / sizes[:, None]
    if isinstance(model, KNNRegressor):
        return scores.mean(axis=0), scores.std(axis=0)
    return _exact_means(totals.astype(int), sizes), scores.std(axis=0)


def compare_settings(
    features: Any, labels: Any, largest_k: int = 25, seed: int = 0
) -> "pd.DataFrame":
    """The best k with and without min-max scaling, by 5-fold cross-validation. Best row first.

    On a tie, no scaling and the smaller k win. A small table gets fewer folds and smaller ks.
    """
    from .support.table import Table

    checks.check_k(largest_k)
    table, classes, groups = _as_examples(features, labels, "copies")
    results = []
    for scale in (None, "minmax"):
        k, means = try_each_k(table, classes, largest_k, seed, scale, groups)
        results.append((scale, k, float(means[k])))
    results.sort(key=lambda result: -result[2])
    return Table(results, columns=["scale", "k", "accuracy"], dtype=object)


def try_each_k(
    table: Floats,
    labels: Labels,
    largest_k: int,
    seed: int,
    scale: str | None,
    groups: Rows | None,
    regression: bool = False,
) -> tuple[int, "pd.Series[float]"]:
    """The best k, and each k's mean accuracy or error. On a tie, the smallest k is the best.

    A small table gets fewer folds and smaller ks. Missing values are filled.
    """
    folds = min(FOLDS, len(table))
    allowed = fewest_training_rows(fold_numbers(labels, folds, seed, groups, not regression))
    ks = range(1, min(largest_k, allowed) + 1)
    results = cross_validate(
        table, labels, ks, folds, seed, scale, groups=groups, fill=True, regression=regression
    )
    if regression:
        return ks[int(results["error"].argmin())], results["error"]
    return ks[int(results["mean"].argmax())], results["mean"]


def fewest_training_rows(fold_of_row: Rows) -> int:
    """The largest k that every fold allows."""
    return len(fold_of_row) - int(np.bincount(fold_of_row).max())


def _as_examples(
    features: Any, labels: Any, groups: Any, fill: bool = False, regression: bool = False
) -> tuple[Floats, Labels, Rows | None]:
    table, _ = checks.as_features(features, missing_ok=fill)
    if regression:
        labels = checks.as_measurements_of(features, labels, len(table))
    else:
        labels, _ = number_as_met(checks.as_labels_of(features, labels, len(table)))
    checks.check_same_order(features, groups)
    numbers = find_groups(groups, table, labels, regression)
    if numbers is not None and asks_for_duplicates(groups):
        say(on_duplicates(numbers))
    return table, labels, numbers


def _marks(model: Model, queries: Floats, truth: Labels) -> Floats:
    """For each k and query: how far out a predicted number is, or whether a class is right."""
    if isinstance(model, KNNRegressor):
        return np.abs(model.predictions_for_each_k(queries) - truth)
    winners = model.winners_for_each_k(queries)
    return model.classes_[winners] == truth


def _leave_one_out(model: Model, table: Floats, labels: Labels, fold_of_row: Rows) -> Floats:
    """Each fold's total marks at each k. With no scaler to learn again, one search serves all."""
    wider = replace(model, k=model.k + int(np.bincount(fold_of_row).max()))
    distances, rows = wider.fit(table, labels).kneighbors(table)
    others = fold_of_row[rows] != fold_of_row[:, None]
    others &= others.cumsum(axis=1) <= model.k
    distances, rows = distances[others].reshape(-1, model.k), rows[others].reshape(-1, model.k)
    weights = vote_weights(distances, model.weights)
    if isinstance(model, KNNRegressor):
        marks = np.abs(running_mean(labels[rows], weights).T - labels)
    else:
        classes, names = number_as_met(labels)
        marks = classes == running_vote(classes[rows], weights, len(names)).T
    return np.array([np.bincount(fold_of_row, at_k) for at_k in marks], dtype=float).T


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
        raise InputError(tr("There is no k to try. Give some, such as ks=range(1, 21)."))
    return checked
