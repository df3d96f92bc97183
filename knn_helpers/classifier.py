"""The classifier: scale, search, vote."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .scaling import SCALES, fit_scaler
from .scores import accuracy
from .search import Search
from .search.batches import in_pieces
from .search.voting import WEIGHTS, final_vote, running_vote, vote_weights
from .support import checks
from .support.checks import Floats, Labels, Rows
from .support.errors import InputError
from .support.numbering import number_in_order

BALLOT_BOXES = 2**21  # queries times classes that are counted at a time


@dataclass(eq=False)
class KNNClassifier:
    """Predicts a label by a vote among the k nearest training rows.

    `metric` and `p` are as in `distances`. With `weights="distance"`, nearer rows count more.
    `scale` is None, "minmax", "max" or "zscore", and is learnt from the rows given to `fit`.

    >>> model = KNNClassifier(k=1).fit([[0, 0], [9, 9]], ["small", "big"])
    >>> model.predict([[1, 2], [8, 8]]).tolist()
    ['small', 'big']
    """

    k: int = 3
    metric: str = "euclidean"
    p: float | None = None
    weights: str = "uniform"
    scale: str | None = None

    def __post_init__(self) -> None:
        self._check_settings()
        self._fitted_as: str | None = None

    def fit(self, features: Any, labels: Any) -> "KNNClassifier":
        """Remember the training rows. Returns the model itself."""
        power = self._check_settings()
        table, names, labels = checks.as_examples(features, labels)
        checks.check_k(self.k, len(table))
        self._names, self.n_features_in_ = names, table.shape[1]
        self._class_of_row, self.classes_ = number_in_order(labels)
        self._scaler = fit_scaler(table, self.scale) if self.scale else None
        # Always a copy, so that editing the caller's table cannot change a fitted model.
        table = self._scaler.transform(table) if self._scaler else table.copy()
        self._search = Search(table, int(self.k), power)
        self._fitted_as = repr(self)
        return self

    def predict(self, queries: Any) -> Labels:
        """The winning label for each query."""
        winners = self._vote(queries, lambda *ballots: final_vote(*ballots)[0])
        return self.classes_[winners]

    def predict_proba(self, queries: Any) -> Floats:
        """Each class's share of the vote, with columns in the order of `classes_`."""
        votes = self._vote(queries, lambda *ballots: final_vote(*ballots)[1])
        return votes / votes.sum(axis=1, keepdims=True)

    def winners_for_each_k(self, queries: Any) -> Rows:
        """From one search, the winner at every k up to ours, as its place in `classes_`.

        Row 0 is for k = 1, and there is one column for each query.
        """

        def winners(classes: Rows, weights: Floats, class_count: int) -> Rows:
            leaders, _ = running_vote(classes, weights, class_count)
            return leaders.T.astype(np.min_scalar_type(class_count))

        return np.ascontiguousarray(self._vote(queries, winners).T)

    def score(self, features: Any, labels: Any) -> float:
        """The share of these rows that the model labels rightly."""
        predicted = self.predict(features)
        return accuracy(checks.as_labels_of(features, labels, len(predicted)), predicted)

    def kneighbors(self, queries: Any) -> tuple[Floats, Rows]:
        """Distances (after scaling) and row numbers, nearest first, each of shape (queries, k)."""
        table = self._prepare(queries)
        found = self._search.in_batches(
            table, lambda batch, rows: (self._search.distances(batch, rows), rows)
        )
        distances, rows = zip(*found)
        return np.concatenate(distances), np.concatenate(rows)

    def _vote(self, queries: Any, count: Callable[[Rows, Floats, int], Any]) -> NDArray[Any]:
        """Find each query's neighbours, and `count` their classes and weights."""

        def vote(batch: Floats, rows: Rows) -> NDArray[Any]:
            weights = np.ones(rows.shape)
            if self.weights != "uniform":  # or the order is enough, and measuring takes time
                weights = vote_weights(self._search.distances(batch, rows), self.weights)
            classes, class_count = self._class_of_row[rows], len(self.classes_)
            step = BALLOT_BOXES // class_count
            return in_pieces(
                lambda some, worth: count(some, worth, class_count), step, classes, weights
            )

        table = self._prepare(queries)
        return np.concatenate(self._search.in_batches(table, vote))

    def _prepare(self, queries: Any) -> Floats:
        if self._fitted_as is None:
            raise InputError(
                "The model has no training rows yet. Call fit(features, labels) first."
            )
        if self._fitted_as != repr(self):
            raise InputError("The model's settings have changed. Call fit(features, labels) again.")
        table = checks.as_queries(queries, self.n_features_in_, self._names)
        return self._scaler.transform(table) if self._scaler else table

    def _check_settings(self) -> float:
        checks.check_k(self.k)
        checks.check_choice("weights", self.weights, WEIGHTS)
        checks.check_choice("scale", self.scale, [None, *SCALES])
        return checks.as_power(self.metric, self.p)

    # What scikit-learn's tools ask of a model: `clone`, `Pipeline`, `GridSearchCV` and the rest.

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The settings, by name."""
        return {setting.name: getattr(self, setting.name) for setting in fields(self)}

    def set_params(self, **settings: Any) -> "KNNClassifier":
        """Change some settings. The next `fit` checks them. Returns the model itself."""
        for name in settings:
            checks.check_choice("setting", name, self.get_params())
        vars(self).update(settings)
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return self._fitted_as is not None

    def __sklearn_tags__(self) -> Any:
        utils = sys.modules["sklearn.utils"]  # only scikit-learn asks, so it is loaded already
        return utils.Tags(
            estimator_type="classifier",
            target_tags=utils.TargetTags(required=True),
            classifier_tags=utils.ClassifierTags(),
            input_tags=utils.InputTags(sparse=True),
        )
