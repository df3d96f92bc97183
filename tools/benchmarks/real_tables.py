"""The benchmark's real tables: scikit-learn's, and those in KNN_EXTERNAL_DATA if that is set."""

import os
from collections.abc import Iterator
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

import numpy as np
from sklearn import datasets

import knn_helpers as knn
from knn_helpers.splitting import split_rows
from knn_helpers.support.checks import Floats, Labels

from .jobs import Job

# Every table of 500 rows or more, once: its label, and its features if not all are.
FILES: dict[str, tuple[str | int, range | None]] = {
    "breast-cancer-wisconsin.data": (-1, range(1, 10)),
    "car.data": ("class", None),
    "credit.csv": ("default", None),
    "datingTestSet2.txt": (-1, None),
    "whitewines.csv": ("quality", None),
}


def real_jobs(seed: int, k: int, regression: bool) -> Iterator[tuple[Job, Labels]]:
    """A fifth of each table as queries, and the labels of the rest. Only pixels stay unscaled."""
    for name, table, labels in _tables():
        train, test = split_rows(labels, 0.2, seed, stratify=False)
        if name != "digits":
            table = knn.fit_scaler(table[train]).transform(table)
        # Whole numbers suit scikit-learn best. To a regressor, any numbers cost the same.
        numbers = np.unique(labels, return_inverse=True)[1].astype(float if regression else int)
        yield Job(name, table[train], table[test], k), numbers[train]


def _tables() -> Iterator[tuple[str, Floats, Labels]]:
    for name, load in ("digits", datasets.load_digits), ("cancer", datasets.load_breast_cancer):
        table, labels = load(return_X_y=True)
        yield name, table, labels
    if folder := os.environ.get("KNN_EXTERNAL_DATA"):
        for name, (label, features) in FILES.items():
            with redirect_stdout(StringIO()):  # notes must stay out of the results
                data = knn.read_table(Path(folder, "public", name), label, features)
            yield name, data.features.to_numpy(), data.labels.to_numpy()
