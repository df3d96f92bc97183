"""The classifier: scale, search, vote. The first two steps are in `model.py`."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .model import KNNModel
from .scaling import Scaler
from .scores import are_right
from .search.batches import in_pieces
from .search.voting import count_votes, final_vote, running_vote
from .support import checks
from .support.checks import Floats, Labels, Names, Rows
from .support.numbering import number_in_order

BALLOT_BOXES = 2**21  # queries times classes that are counted at a time


class KNNClassifier(KNNModel):
    """Predicts a label by a vote among the k nearest training rows.

    `metric` and `p` are as in `distances`. With `weights="distance"`, nearer rows count more.
    `scale` is None, "minmax", "max" or "zscore", and is learnt from the rows given to `fit`.

    >>> model = KNNClassifier(k=1).fit([[0, 0], [9, 9]], ["small", "big"])
    >>> model.predict([[1, 2], [8, 8]]).tolist()
    ['small', 'big']
    """

    _check_labels = staticmethod(checks.as_labels_of)

    def predict(self, queries: Any) -> Labels:
        """The winning label for each query."""
        winners = self._vote(queries, final_vote)
        return self.classes_[winners]

    def predict_proba(self, queries: Any) -> Floats:
        """Each class's share of the vote, with columns in the order of `classes_`."""
        votes = self._vote(queries, count_votes)
        return votes / votes.sum(axis=1, keepdims=True)

    def winners_for_each_k(self, queries: Any) -> Rows:
        """From one search, the winner at every k up to ours, as its place in `classes_`.

        Row 0 is for k = 1, and there is one column for each query.
        """
        return np.ascontiguousarray(self._vote(queries, running_vote).T)

    def score(self, features: Any, labels: Any, sample_weight: Any = None) -> float:
        """The share of these rows that the model labels rightly. Rows can be given weights."""
        predicted = self.predict(features)
        truth = self._check_labels(features, labels, len(predicted))
        weights = checks.as_row_weights(features, sample_weight, len(truth))
        return float(np.average(are_right(truth, predicted), weights=weights))

    def _vote(self, queries: Any, count: Callable[..., Any]) -> NDArray[Any]:
        """Find each query's neighbours, and `count` their classes and weights."""

        def vote(rows: Rows, weights: Floats) -> NDArray[Any]:
            classes, class_count = self._class_of_row[rows], len(self.classes_)
            step = BALLOT_BOXES // class_count
            return in_pieces(partial(count, class_count=class_count), step, classes, weights)

        return self._ask_neighbours(queries, vote)

    def _remember(self, rows: Floats, labels: Labels, names: Names, scaler: Scaler | None) -> None:
        self._class_of_row, self.classes_ = number_in_order(labels)
        super()._remember(rows, labels, names, scaler)

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "version" in state:
            super().__setstate__(state)
            return
        # Release 0.2.0 pickled every attribute, with a `Search(rows, k, p)` among them.
        settings = {name: state[name] for name in ("k", "metric", "p", "weights", "scale")}
        super().__setstate__({"version": 0, "settings": settings})
        if state["_fitted_as"] == repr(self):
            labels = state["classes_"][state["_class_of_row"]]
            self._remember(state["_search"].features, labels, state["_names"], state["_scaler"])

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags

        tags = super().__sklearn_tags__()
        return replace(tags, estimator_type="classifier", classifier_tags=ClassifierTags())
