"""Mark predictions against the truth."""

from math import sqrt
from statistics import NormalDist
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .core import vote
from .support import checks
from .support.checks import Floats, Labels
from .support.errors import InputError
from .support.language import Message, tr
from .support.numbering import number_in_order

if TYPE_CHECKING:
    from .support.table import Table


def accuracy(truth: Any, predicted: Any) -> float:
    """The share of predictions that are right, from 0 to 1.

    >>> accuracy(["cat", "dog", "dog", "dog"], ["cat", "cat", "dog", "dog"])
    0.75
    """
    return float(np.mean(are_right(truth, predicted)))


def are_right(truth: Any, predicted: Any) -> NDArray[np.bool_]:
    """True or False for each prediction."""
    truth, predicted = _as_pairs(truth, predicted)
    return truth == predicted


def accuracy_interval(right: int, rows: int) -> tuple[float, float]:
    """The true accuracies that could well have given this score: Wilson's 95% interval.

    >>> [round(end, 2) for end in accuracy_interval(28, 30)]
    [0.79, 0.98]
    """
    if not (checks.is_whole(right) and checks.is_whole(rows) and 0 <= right <= rows and rows > 0):
        raise InputError(
            tr(
                "{right} right of {rows} rows will not work: give two counts, such as "
                "accuracy_interval(28, 30) for 28 right of 30.",
                right=right,
                rows=rows,
            )
        )
    right, rows = int(right), int(rows)
    z = NormalDist().inv_cdf(0.975)  # 95% of a bell curve lies within z = 1.96 of its middle
    middle = (right + z**2 / 2) / (rows + z**2)
    reach = z * sqrt(right * (rows - right) / rows + z**2 / 4) / (rows + z**2)
    return 0.0 if right == 0 else middle - reach, 1.0 if right == rows else middle + reach


def confusion_matrix(truth: Any, predicted: Any) -> "Table":
    """Counts, with a row for each true class and a column for each predicted class.

    >>> confusion_matrix(["cat", "dog", "dog"], ["cat", "cat", "dog"]).to_numpy().tolist()
    [[1, 0], [1, 1]]
    """
    from .support.table import Table

    truth, predicted = _as_pairs(truth, predicted)
    codes, classes = number_in_order(np.concatenate([truth, predicted]))
    counts = np.zeros((len(classes), len(classes)), dtype=int)
    np.add.at(counts, (codes[: len(truth)], codes[len(truth) :]), 1)
    matrix = Table(counts, index=classes, columns=classes)
    return Table(matrix.rename_axis(index=Message("truth"), columns=Message("predicted")))


def baseline(training_labels: Any, truth: Any) -> float:
    """The accuracy of always guessing the commonest training label: the score to beat.

    >>> baseline(["dog", "dog", "cat"], ["cat", "cat", "cat", "dog"])
    0.25
    """
    truth = checks.as_labels(truth)
    return accuracy(truth, _lazy_guesses(training_labels, len(truth)))


def class_scores(training_labels: Any, truth: Any, predicted: Any) -> "Table":
    """Each class's own percentage right, beside the baseline's. A large class cannot hide it.

    >>> class_scores(["a", "a", "b"], ["a", "b", "b"], ["a", "a", "b"]).to_numpy().tolist()
    [[1, 100, 100], [2, 50, 0]]
    """
    import pandas as pd

    from .support.table import Table

    truth, predicted = _as_pairs(truth, predicted)
    codes, classes = number_in_order(truth)
    rows = np.bincount(codes)
    percentages = [
        np.rint(100 * np.bincount(codes, truth == guesses) / rows).astype(int)
        for guesses in (predicted, _lazy_guesses(training_labels, len(truth)))
    ]
    # A Message shows in the notebook's language, and code finds its column by the English.
    headings = [Message("test rows"), Message("kNN, % right"), Message("baseline, % right")]
    return Table(np.column_stack([rows, *percentages]), classes, pd.Index(headings, dtype=object))


def mean_absolute_error(truth: Any, predicted: Any) -> float:
    """How far predicted numbers are from the true ones on average, in the label's own unit.

    >>> mean_absolute_error([500, 700], [520, 660])
    30.0
    """
    checks.check_same_order(truth, predicted)
    truth, predicted = checks.as_measurements(truth), checks.as_measurements(predicted)
    _check_same_length(truth, predicted)
    return float(np.mean(np.abs(truth - predicted)))


def baseline_error(training_labels: Any, truth: Any) -> float:
    """The mean absolute error of always guessing the mean training label: the error to get under.

    >>> baseline_error([400, 600, 800], [500, 900])
    200.0
    """
    guess, truth = checks.as_measurements(training_labels).mean(), checks.as_measurements(truth)
    return mean_absolute_error(truth, np.full(len(truth), guess))


def r_squared(truth: Floats, predicted: Floats, weights: Floats | None = None) -> float:
    """How much of the squared error of guessing the true labels' mean the predictions avoid.

    >>> r_squared(np.array([1.0, 5.0]), np.array([2.0, 4.0]))
    0.75
    """
    if len(truth) < 2:
        raise InputError(tr("R² needs at least two rows. For one, use mean_absolute_error."))
    error = np.average((truth - predicted) ** 2, weights=weights)
    spread = np.average((truth - np.average(truth, weights=weights)) ** 2, weights=weights)
    if spread == 0:  # scikit-learn's rule for labels that are all the same
        return 1.0 if error == 0 else 0.0
    return float(1 - error / spread)


def _lazy_guesses(training_labels: Any, count: int) -> Labels:
    labels = checks.as_labels(training_labels)
    return np.full(count, vote(labels)[0][0], dtype=labels.dtype)


def _check_same_length(truth: Labels, predicted: Labels) -> None:
    if len(truth) != len(predicted):
        raise InputError(
            tr(
                "There are {labels} true labels but {predictions} predictions. Give one "
                "prediction for each true label.",
                labels=len(truth),
                predictions=len(predicted),
            )
        )


def _as_pairs(truth: Any, predicted: Any) -> tuple[Labels, Labels]:
    checks.check_same_order(truth, predicted)
    truth, predicted = checks.as_labels(truth), checks.as_labels(predicted)
    _check_same_length(truth, predicted)
    kinds = [
        {isinstance(label, str) for label in set(each.tolist())} for each in (truth, predicted)
    ]
    if kinds[0].isdisjoint(kinds[1]):
        raise InputError(
            tr(
                "One set of labels is text and the other is not, so they can never match: "
                "{truth!r} and {predicted!r}. Write both the same way.",
                truth=truth[:1].tolist()[0],
                predicted=predicted[:1].tolist()[0],
            )
        )
    if truth.dtype != predicted.dtype:
        return truth.astype(object), predicted.astype(object)
    return truth, predicted
