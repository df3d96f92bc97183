"""Put features on a common scale, learnt from the training rows alone."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .support import checks
from .support.checks import Floats, Names

SCALES = ("minmax", "max", "zscore")


@dataclass(frozen=True, eq=False)
class Scaler:
    """Two numbers for each column: subtract `start`, then divide by `spread`."""

    start: Floats
    spread: Floats
    constants: dict[int, float]  # the columns that never vary in the training rows
    names: Names

    def transform(self, queries: Any) -> Floats:
        """Scale one query or a table of them. The result is a table, one row for each query."""
        table = checks.as_queries(queries, len(self.start), self.names)
        scaled = (table - self.start) / self.spread
        for column, value in self.constants.items():
            # Such a column cannot tell rows apart, so it must add nothing to any distance.
            scaled[:, column] = (value - self.start[column]) / self.spread[column]
        return scaled


def fit_scaler(features: Any, scale: str = "minmax") -> Scaler:
    """Learn a scaler: "minmax" (0 to 1), "max" (divide by the largest size) or "zscore".

    >>> fit_scaler([[10, 0], [30, 2]]).transform([20, 3]).tolist()
    [[0.5, 1.5]]
    """
    checks.check_choice("scale", scale, SCALES)
    table, names = checks.as_features(features)
    low, high = table.min(axis=0), table.max(axis=0)
    if scale == "minmax":
        start, spread = low, high - low
    elif scale == "max":
        start, spread = np.zeros_like(low), np.maximum(np.abs(low), np.abs(high))
    else:
        # The mean of equal values can be off by a rounding error, which would look like spread.
        start = np.where(low == high, low, table.mean(axis=0))
        spread = np.sqrt(((table - start) ** 2).mean(axis=0))
    constants = {int(column): float(low[column]) for column in np.flatnonzero(low == high)}
    return Scaler(start, np.where(spread > 0, spread, 1.0), constants, names)
