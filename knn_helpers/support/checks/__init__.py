"""Turn what a caller passes into arrays, or say what is wrong with it."""

# All that is imported here is for other modules.
# mypy: implicit-reexport
# ruff: noqa: F401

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
