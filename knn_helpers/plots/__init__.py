"""The course's pictures. Each shows itself in the notebook, or draws on the `ax` that you pass."""

from .charts import accuracy_curve, argsort, bars, confusion, error_curve
from .numbers import predicted_against_true
from .pictures import digits
from .rows import feature_ranges, folds, held_back, one_distance, scatter

__all__ = [
    "accuracy_curve",
    "argsort",
    "bars",
    "confusion",
    "digits",
    "error_curve",
    "feature_ranges",
    "folds",
    "held_back",
    "one_distance",
    "predicted_against_true",
    "scatter",
]
