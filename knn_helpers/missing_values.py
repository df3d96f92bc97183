"""Fill a table's missing values, by what the training rows alone can tell."""

import numpy as np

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
