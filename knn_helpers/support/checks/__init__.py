"""Turn what a caller passes into arrays, or say what is wrong with it."""

from .features import (
    LARGEST_VALUE,
    Floats,
    Names,
    Rows,
    as_distances,
    as_features,
    as_queries,
    as_query_and_features,
)
from .labels import (
    Labels,
    as_examples,
    as_labels,
    as_labels_of,
    as_measurements,
    as_measurements_of,
    as_query_and_examples,
    as_row_weights,
    check_same_order,
)
from .settings import POWERS, as_generator, as_power, check_choice, check_k, is_whole
from .values import are_missing, is_pandas

__all__ = [
    "Floats",
    "LARGEST_VALUE",
    "Labels",
    "Names",
    "POWERS",
    "Rows",
    "are_missing",
    "as_distances",
    "as_examples",
    "as_features",
    "as_generator",
    "as_labels",
    "as_labels_of",
    "as_measurements",
    "as_measurements_of",
    "as_power",
    "as_queries",
    "as_query_and_examples",
    "as_query_and_features",
    "as_row_weights",
    "check_choice",
    "check_k",
    "check_same_order",
    "is_pandas",
    "is_whole",
]
