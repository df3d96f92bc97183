"""Fill a table's missing values, by what the training rows alone can tell."""

from typing import Any

import numpy as np
import pandas as pd

from .support import checks
from .support.checks import Floats


def fill_missing(features: Floats, training: Floats) -> Floats:
    """A copy in which each missing value (NaN) is the median of its column in the training rows.

    >>> fill_missing(np.array([[np.nan], [50]]), np.array([[1], [np.nan], [2], [9]])).tolist()
    [[2.0], [50.0]]
    """
    filled, missing = features.copy(), np.isnan(features)
    for column in np.flatnonzero(missing.any(axis=0)):
        known = training[~np.isnan(training[:, column]), column]
        # With nothing known, any one value will do: a constant column adds nothing to a distance.
        filled[missing[:, column], column] = np.median(known) if len(known) else 0
    return filled


def as_features_with_missing(features: Any) -> Floats:
    """The usual check of a table, except that a missing value may stay."""
    frame = pd.DataFrame(features, copy=False)
    if not (missing := frame.isna()).to_numpy().any():
        return checks.as_features(features)[0]
    return np.where(missing, np.nan, checks.as_features(frame.mask(missing, 0))[0])


fill_gaps, as_features_with_gaps = fill_missing, as_features_with_missing
