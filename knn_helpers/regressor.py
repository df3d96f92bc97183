"""The regressor: scale, search, average. The first two steps are in `model.py`."""

from dataclasses import replace
from typing import Any

import numpy as np

from .model import KNNModel
from .scores import r_squared
from .support import checks
from .support.checks import Floats, Rows


class KNNRegressor(KNNModel):
    """Predicts a number: the mean label of the k nearest training rows.

    The settings are those of `KNNClassifier`.

    >>> model = KNNRegressor(k=2).fit([[30], [40], [90]], [500, 600, 1400])
    >>> model.predict([36]).tolist()
    [550.0]
    """

    _check_labels = staticmethod(checks.as_measurements_of)

    def predict(self, queries: Any) -> Floats:
        """The mean of its neighbours' labels, for each query."""
        return self._ask_neighbours(queries, lambda *nearest: self._means(*nearest)[:, -1].copy())

    def predictions_for_each_k(self, queries: Any) -> Floats:
        """From one search, the prediction at every k up to ours.

        Row 0 is for k = 1, and there is one column for each query.
        """
        return np.ascontiguousarray(self._ask_neighbours(queries, self._means).T)

    def score(self, features: Any, labels: Any, sample_weight: Any = None) -> float:
        """R², as scikit-learn expects: 1 is perfect, and 0 is as good as these labels' own mean.

        For an error in the label's own unit, use `mean_absolute_error`.
        """
        predicted = self.predict(features)
        truth = self._check_labels(features, labels, len(predicted))
        weights = checks.as_row_weights(features, sample_weight, len(truth))
        return r_squared(truth, predicted, weights)

    def _means(self, rows: Rows, weights: Floats) -> Floats:
        return running_mean(self._labels[rows], weights)

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import RegressorTags

        tags = super().__sklearn_tags__()
        return replace(tags, estimator_type="regressor", regressor_tags=RegressorTags())


def running_mean(labels: Floats, weights: Floats) -> Floats:
    """For each query, the weighted mean of its nearest label, of its nearest two, and so on.

    >>> running_mean(np.array([[10.0, 20.0, 60.0]]), np.ones((1, 3))).tolist()
    [[10.0, 15.0, 30.0]]
    """
    weights = weights / weights[:, :1]  # at most 1, so that no product is too large for a float
    return (labels * weights).cumsum(axis=1) / weights.cumsum(axis=1)
