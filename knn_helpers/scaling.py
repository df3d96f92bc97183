"""Put features on a common scale, learnt from the training rows alone."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .support import checks
from .support.checks import Floats, Names
from .support.errors import InputError
from .support.language import tr

SCALES = ("minmax", "max", "zscore")
# 0.1 + 0.2 is not quite 0.3. Values that differ by this share of their size count as equal.
ROUNDING = 10 * np.finfo(float).eps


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
        with np.errstate(over="ignore"):
            scaled = (table - self.start) / self.spread
        for column, value in self.constants.items():
            # Such a column cannot tell rows apart, so it must add nothing to any distance.
            scaled[:, column] = (value - self.start[column]) / self.spread[column]
        if max(scaled.max(), -scaled.min()) > checks.LARGEST_VALUE:
            raise InputError(
                tr(
                    "Row {row} of the query (counting from 0) is so far outside the training rows "
                    "that it cannot be scaled. Check its numbers.",
                    row=np.abs(scaled).max(axis=1).argmax(),
                )
            )
        return scaled


def fit_scaler(features: Any, scale: str = "minmax") -> Scaler:
    """Learn a scaler: "minmax" (0 to 1), "max" (divide by the largest size) or "zscore".

    >>> fit_scaler([[10, 0], [30, 2]]).transform([20, 3]).tolist()
    [[0.5, 1.5]]
    """
    checks.check_choice("scale", scale, SCALES)
    table, names = checks.as_features(features)
    low, high = table.min(axis=0), table.max(axis=0)
    size = np.maximum(np.abs(low), np.abs(high))
    constant = high - low <= ROUNDING * size
    if scale == "minmax":
        start, spread = low, np.where(constant, 0, high - low)
    elif scale == "max":
        start, spread = np.zeros_like(low), size
    else:
        start = np.where(constant, low, table.mean(axis=0))
        spread = np.where(constant, 0, np.sqrt(((table - start) ** 2).mean(axis=0)))
    constants = {int(column): float(low[column]) for column in np.flatnonzero(constant)}
    return Scaler(start, np.where(spread > 0, spread, 1.0), constants, names)
