"""Ask what a value is without loading pandas, which is slow to load and may not be installed."""

import sys
from collections.abc import Hashable
from typing import Any

import numpy as np
from numpy.typing import NDArray

SERIES, DATA_FRAME = "Series", "DataFrame"  # not translated: pandas' classes


def is_pandas(value: Any, *kinds: str) -> bool:
    """Whether it is a SERIES, say. Whoever made one has loaded pandas already."""
    pandas = sys.modules.get("pandas")
    return pandas is not None and any(isinstance(value, getattr(pandas, kind)) for kind in kinds)


def is_missing(value: Any) -> bool:
    """Whether it is None, pandas' NA, or like NaN in not being equal to itself."""
    if value is None or value is getattr(sys.modules.get("pandas"), "NA", None):
        return True
    return isinstance(value, Hashable) and bool(value != value)


def are_missing(values: NDArray[Any]) -> NDArray[np.bool_]:
    """The same for each value of an array."""
    if values.dtype != object:
        return values != values
    if set(map(type, values.ravel().tolist())) == {str}:  # the usual labels, and far quicker
        return np.zeros(values.shape, bool)
    return np.vectorize(is_missing, otypes=[bool])(values)
