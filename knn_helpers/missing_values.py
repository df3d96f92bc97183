"""Fill the gaps in a table, by what the training rows alone can tell."""

from typing import Any

import numpy as np
import pandas as pd

from .support import checks
from .support.checks import Floats


def fill_gaps(features: Floats, training: Floats) -> Floats:
    """A copy in which each gap (NaN) holds the median of its column in the training rows.

    >>> fill_gaps(np.array([[np.nan], [50]]), np.array([[1], [np.nan], [2], [9]])).tolist()
    [[2.0], [50.0]]
    """
    filled, gaps = features.copy(), np.isnan(features)
    for column in np.flatnonzero(gaps.any(axis=0)):
        known = training[~np.isnan(training[:, column]), column]
        # With nothing known, any one value will do: a constant column adds nothing to a distance.
        filled[gaps[:, column], column] = np.median(known) if len(known) else 0
    return filled


def as_features_with_gaps(features: Any) -> Floats:
    """The usual check of a table, except that a gap may stay."""
    frame = pd.DataFrame(features, copy=False)
    if not (gaps := frame.isna()).to_numpy().any():
        return checks.as_features(features)[0]
    return np.where(gaps, np.nan, checks.as_features(frame.mask(gaps, 0))[0])
