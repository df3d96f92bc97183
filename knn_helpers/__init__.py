"""k-nearest neighbours, small enough to read. Start with `core.py`.

Pictures, sliders and exercises are slower to load, so you import them when you need them:
`from knn_helpers import plots, explorers` and `from knn_helpers.exercises import EXERCISES`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .classifier import KNNClassifier
from .core import classify, distances, nearest, vote
from .evaluation import compare_settings, cross_validate
from .regressor import KNNRegressor
from .scaling import fit_scaler
from .scores import (
    accuracy,
    accuracy_interval,
    baseline,
    baseline_error,
    class_scores,
    confusion_matrix,
    mean_absolute_error,
)
from .splitting import fold_numbers
from .support.files import data_path
from .support.language import set_language

# The modules above load with NumPy alone. These need pandas, so each loads when first used.
_MODULE_OF = {  # not translated: code
    "Dataset": ".dataset",
    "Study": ".study",
    "load_cars": ".tables.bundled",
    "load_dating": ".tables.bundled",
    "load_iris": ".tables.bundled",
    "load_movies": ".tables.bundled",
    "load_wine": ".tables.bundled",
    "read_table": ".findings",
}

if TYPE_CHECKING:  # editors and type checkers read this branch, and Python runs the other
    from . import findings as findings
    from .dataset import Dataset
    from .findings import read_table
    from .study import Study
    from .tables.bundled import load_cars, load_dating, load_iris, load_movies, load_wine
else:

    def __getattr__(name: str) -> Any:
        if name == "findings":  # the project notebook calls knn.findings.guard()
            return import_module(".findings", __name__)
        if name not in _MODULE_OF:
            error = f"module {__name__!r} has no attribute {name!r}"  # not translated: as Python's
            raise AttributeError(error)
        return getattr(import_module(_MODULE_OF[name], __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_MODULE_OF, "findings"})


__all__ = [
    "Dataset",
    "KNNClassifier",
    "KNNRegressor",
    "Study",
    "accuracy",
    "accuracy_interval",
    "baseline",
    "baseline_error",
    "class_scores",
    "classify",
    "compare_settings",
    "confusion_matrix",
    "cross_validate",
    "data_path",
    "distances",
    "fit_scaler",
    "fold_numbers",
    "load_cars",
    "load_dating",
    "load_iris",
    "load_movies",
    "load_wine",
    "mean_absolute_error",
    "nearest",
    "read_table",
    "set_language",
    "vote",
]
