"""What the classifier and the regressor share: the settings, the scaler and the search."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from .scaling import SCALES, Scaler, fit_scaler
from .search import Search
from .search.voting import WEIGHTS, vote_weights
from .support import checks
from .support.checks import Floats, Labels, Names, Rows
from .support.errors import InputError
from .support.language import tr

PICKLE_VERSION = 1


@dataclass(eq=False)
class KNNModel:
    """Remembers the training rows, and finds the k that are nearest to each query."""

    k: int = 3
    metric: str = "euclidean"
    p: float | None = None
    weights: str = "uniform"
    scale: str | None = None

    _check_labels: ClassVar[Callable[..., Labels]]  # classes, or numbers to predict

    def __post_init__(self) -> None:
        self._check_settings()
        self._fitted_with: dict[str, Any] | None = None

    def fit(self, features: Any, labels: Any) -> Self:
        """Remember the training rows. Returns the model itself."""
        self._check_settings()
        table, names = checks.as_features(features)
        labels = self._check_labels(features, labels, len(table))
        checks.check_k(self.k, len(table))
        scaler = fit_scaler(table, self.scale) if self.scale else None
        # Always copies, so that editing the caller's table cannot change a fitted model.
        rows = scaler.transform(table) if scaler else table.copy()
        self._remember(rows, labels.copy(), names, scaler)
        return self

    def kneighbors(self, queries: Any) -> tuple[Floats, Rows]:
        """Distances (after scaling) and row numbers, nearest first, each of shape (queries, k)."""
        table = self._prepare(queries)
        batches = self._search.in_batches(
            table, lambda batch, rows: (self._search.distances(batch, rows), rows)
        )
        distances, rows = zip(*batches)
        return np.concatenate(distances), np.concatenate(rows)

    def _ask_neighbours(
        self, queries: Any, combine: Callable[[Rows, Floats], NDArray[Any]]
    ) -> NDArray[Any]:
        """What `combine` makes of each query's nearest rows and their weights."""

        def ask(batch: Floats, rows: Rows) -> NDArray[Any]:
            if self.weights == "uniform":  # the order is enough, and measuring takes time
                return combine(rows, np.ones(rows.shape))
            return combine(rows, vote_weights(self._search.distances(batch, rows), self.weights))

        table = self._prepare(queries)
        return np.concatenate(self._search.in_batches(table, ask))

    def _remember(self, rows: Floats, labels: Labels, names: Names, scaler: Scaler | None) -> None:
        self._labels, self._names, self._scaler = labels, names, scaler
        self._search = Search(rows, int(self.k), checks.as_power(self.metric, self.p))
        self.n_features_in_ = rows.shape[1]
        self._fitted_with = self.get_params()

    def _prepare(self, queries: Any) -> Floats:
        if self._fitted_with is None:
            raise InputError(
                tr("The model has no training rows yet. Call fit(features, labels) first.")
            )
        if self._fitted_with != self.get_params():
            raise InputError(
                tr("The model's settings have changed. Call fit(features, labels) again.")
            )
        table = checks.as_queries(queries, self.n_features_in_, self._names)
        return self._scaler.transform(table) if self._scaler else table

    def _check_settings(self) -> None:
        checks.check_k(self.k)
        checks.check_choice("weights", self.weights, WEIGHTS)
        checks.check_choice("scale", self.scale, [None, *SCALES])
        checks.as_power(self.metric, self.p)

    # What `pickle` asks of a model. It gets only arrays and plain values, so the rest can change.

    def __getstate__(self) -> dict[str, Any]:
        state: dict[str, Any] = {"version": PICKLE_VERSION, "settings": self.get_params()}
        if self._fitted_with == self.get_params():
            state["rows"], state["labels"] = self._search.features, self._labels
            state["names"] = self._names
            state["scaler"] = vars(self._scaler) if self._scaler else None
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] > PICKLE_VERSION:
            raise InputError(
                tr("This model was saved by a newer release. Upgrade the course first.")
            )
        vars(self).update(state["settings"], _fitted_with=None)
        if "rows" in state:
            scaler = Scaler(**state["scaler"]) if state["scaler"] else None
            self._remember(state["rows"], state["labels"], state["names"], scaler)

    # What scikit-learn's tools ask of a model: `clone`, `Pipeline`, `GridSearchCV` and the rest.

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The settings, by name."""
        return {setting.name: getattr(self, setting.name) for setting in fields(self)}

    def set_params(self, **settings: Any) -> Self:
        """Change some settings. The next `fit` checks them. Returns the model itself."""
        for name in settings:
            checks.check_choice("setting", name, self.get_params())
        vars(self).update(settings)
        return self

    def get_metadata_routing(self) -> Any:
        """Tells scikit-learn that `score` takes a `sample_weight`."""
        from sklearn.utils.metadata_routing import MetadataRequest

        request = MetadataRequest(owner=type(self).__name__)
        request.score.add_request(param="sample_weight", alias=True)
        return request

    def __sklearn_is_fitted__(self) -> bool:
        return self._fitted_with is not None

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import InputTags, Tags, TargetTags

        return Tags(None, TargetTags(required=True), input_tags=InputTags(sparse=True))
