"""The classifier: scale, search, vote."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from .scaling import SCALES, fit_scaler
from .scores import accuracy
from .search import Search
from .search.voting import WEIGHTS, running_vote, vote_weights
from .support import checks
from .support.checks import Floats, Labels, Rows
from .support.errors import InputError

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
        self._names = names
        self._class_of_row, self.classes_ = pd.factorize(labels, sort=True)
        self._scaler = fit_scaler(table, self.scale) if self.scale else None
        # Always a copy, so that editing the caller's table cannot change a fitted model.
        table = self._scaler.transform(table) if self._scaler else table.copy()
        self._search = Search(table, int(self.k), power)
        self._fitted_as = repr(self)
        return self

    def predict(self, queries: Any) -> Labels:
        """The winning label for each query."""
        winners = np.concatenate([leaders[-1].copy() for leaders, _ in self._votes(queries)])
        return self.classes_[winners]

    def predict_proba(self, queries: Any) -> Floats:
        """Each class's share of the vote, with columns in the order of `classes_`."""
        votes = np.concatenate([votes for _, votes in self._votes(queries)])
        return votes / votes.sum(axis=1, keepdims=True)

    def winners_for_each_k(self, queries: Any) -> Rows:
        """From one search, the winner at every k up to ours, as its place in `classes_`.

        Row 0 is for k = 1, and there is one column for each query.
        """
        return np.hstack(
            [
                leaders.astype(np.min_scalar_type(len(self.classes_)))
                for leaders, _ in self._votes(queries)
            ]
        )

    def score(self, features: Any, labels: Any) -> float:
        """The share of these rows that the model labels rightly."""
        predicted = self.predict(features)
        return accuracy(checks.as_labels_of(features, labels, len(predicted)), predicted)

    def kneighbors(self, queries: Any) -> tuple[Floats, Rows]:
        """Distances (after scaling) and row numbers, nearest first, each of shape (queries, k)."""
        table = self._prepare(queries)
        return self._search.find(table)

    def _votes(self, queries: Any) -> Iterator[tuple[Rows, Floats]]:
        table = self._prepare(queries)
        step = max(1, BALLOT_BOXES // len(self.classes_))
        for distances, rows in self._search.in_batches(table):
            classes, weights = self._class_of_row[rows], vote_weights(distances, self.weights)
            for start in range(0, len(rows), step):
                some = slice(start, start + step)
                yield running_vote(classes[some], weights[some], len(self.classes_))

    def _prepare(self, queries: Any) -> Floats:
        if self._fitted_as is None:
            raise InputError(
                "The model has no training rows yet. Call fit(features, labels) first."
            )
        if self._fitted_as != repr(self):
            raise InputError("The model's settings have changed. Call fit(features, labels) again.")
        table = checks.as_queries(queries, self._search.features.shape[1], self._names)
        return self._scaler.transform(table) if self._scaler else table

    def _check_settings(self) -> float:
        checks.check_k(self.k)
        checks.check_choice("weights", self.weights, WEIGHTS)
        checks.check_choice("scale", self.scale, [None, *SCALES])
        return checks.as_power(self.metric, self.p)
