"""k-nearest neighbours, small enough to read. Start with `core.py`.

Pictures, sliders and exercises are slower to load, so you import them when you need them:
`from knn_helpers import plots, explorers` and `from knn_helpers.exercises import EXERCISES`.
"""

from .classifier import KNNClassifier
from .core import classify, distances, nearest, vote
from .dataset import Dataset
from .evaluation import compare_settings, cross_validate
from .scaling import fit_scaler
from .scores import accuracy, accuracy_interval, baseline, class_scores, confusion_matrix
from .splitting import fold_numbers
from .study import Study
from .support.files import data_path
from .tables import read_table
from .tables.bundled import load_dating, load_iris, load_movies, load_wine

__all__ = [
    "Dataset",
    "KNNClassifier",
    "Study",
    "accuracy",
    "accuracy_interval",
    "baseline",
    "class_scores",
    "classify",
    "compare_settings",
    "confusion_matrix",
    "cross_validate",
    "data_path",
    "distances",
    "fit_scaler",
    "fold_numbers",
    "load_dating",
    "load_iris",
    "load_movies",
    "load_wine",
    "nearest",
    "read_table",
    "vote",
]
