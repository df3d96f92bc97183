"""Pickle models with the release on the path, beside what they predict. Never remake old files.

Run: python tests/algorithm/pickles/make.py RELEASE
"""

import gzip
import pickle
import sys
from pathlib import Path

import numpy as np
import pandas as pd

import knn_helpers as knn


def cases():
    random = np.random.default_rng(0)
    narrow, wide = random.integers(0, 99, (700, 2)) / 10, random.integers(0, 9, (100, 12)) / 10
    repeating = random.integers(0, 4, (1200, 2))
    named = pd.DataFrame({"wing": narrow[:40, 0], "mass": 100 * narrow[:40, 1], "legs": 2})
    birds = random.choice(["tern", "gull", "skua"], 40).astype(object)
    yield "textbook", knn.KNNClassifier(3), narrow[:9], [1, "a", 2.5] * 3
    yield "tree", knn.KNNClassifier(4), narrow, np.arange(700) % 3
    yield "product", knn.KNNClassifier(4, weights="distance"), wide, np.arange(100) % 3
    yield "scan", knn.KNNClassifier(4, "manhattan"), wide, np.arange(100) % 2 == 0
    yield "duplicates", knn.KNNClassifier(6, "minkowski", 3), repeating, np.arange(1200) % 3
    for scale in "minmax", "max", "zscore":
        yield f"named, {scale}", knn.KNNClassifier(np.int64(5), scale=scale), named, birds
    if hasattr(knn, "KNNRegressor"):
        yield "regressor", knn.KNNRegressor(4, scale="minmax"), named, narrow[40:80, 0]


def main(release):
    stored = {"unfitted": pickle.dumps(knn.KNNClassifier(7, "chebyshev")), "fitted": {}}
    for name, model, features, labels in cases():
        before = pickle.dumps(model.fit(features, labels))
        queries = features[:250] + 0.25
        if isinstance(queries, pd.DataFrame):  # as plain columns, in another order
            queries = {column: queries[column].tolist() for column in ("mass", "legs", "wing")}
        answers = [model.predict(queries), *model.kneighbors(queries)]
        stored["fitted"][name] = before, pickle.dumps(model), queries, answers
    stored["changed"] = pickle.dumps(model.set_params(k=1))
    Path(__file__).with_name(f"{release}.pickle.gz").write_bytes(
        gzip.compress(pickle.dumps(stored))
    )


if __name__ == "__main__":
    main(sys.argv[1])
