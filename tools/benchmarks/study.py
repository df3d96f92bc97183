"""Time a study against the same scikit-learn pipeline in GridSearchCV.

python -m tools.benchmarks.study [ROWS [KIND]]

Both sides try the same ks on five folds. The study's time also covers reading the file, the last
fit and the test, and scikit-learn's does not.
"""

import io
import multiprocessing
import sys
import tempfile
import time
from contextlib import redirect_stdout
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder

import knn_helpers as knn

from .search import heading, row, seconds

TARGET = 20
# Columns of numbers, columns of words, and clusters. With many small clusters a small k wins, so
# the study looks no further than k = 25, and scikit-learn has least to do.
KINDS = {"blobs": (6, 0, 3), "survey": (5, 3, 3), "clusters": (4, 0, 0), "wide": (20, 2, 0)}
KINDS["number"] = KINDS["survey"]  # the same table, with a number as its label
MOST_TIMED = 200_000  # rows times ks. Past this, scikit-learn's time is scaled up from two ks


def make_table(rows: int, numbers: int, words: int, clusters: int) -> pd.DataFrame:
    """Three classes that overlap. No clusters means one for every 10 rows.

    With words, some values are missing too.
    """
    random = np.random.default_rng(rows + numbers)
    middles = random.normal(size=(clusters or rows // 10, numbers))
    cluster = random.integers(0, len(middles), rows)
    classes = cluster % 3
    values = middles[cluster] + random.normal(0, 1 if clusters else 0.1, (rows, numbers))
    table = pd.DataFrame(values.round(3)).add_prefix("measure ")
    if words:
        table = table.mask(random.random(table.shape) < 0.03)
    for number in range(words):
        answers = np.where(random.random(rows) < 0.3, classes, random.integers(0, 4, rows))
        table[f"question {number}"] = np.array(["red", "green", "blue", "grey"])[answers]
    return table.assign(kind=np.array(["gull", "tern", "duck"])[classes])


def with_number_as_label(table: pd.DataFrame) -> pd.DataFrame:
    noise = np.random.default_rng(0).normal(size=len(table))
    return table.assign(kind=(table.select_dtypes("number").sum(axis=1) + noise).round(2))


def by_study(path: Path) -> list[int]:
    """The ks that it tried."""
    with redirect_stdout(io.StringIO()):  # progress lines must stay out of the table
        study = knn.Study(path, "kind")
        study.test()
    return study.scores.index.tolist()


def by_grid_search(path: Path, ks: list[int], algorithm: str, jobs: int) -> float:
    """The seconds spent on trying the ks."""
    table = pd.read_csv(path)
    labels = table.pop("kind")
    regression = labels.dtype == float
    labels = labels if regression else pd.Series(labels.factorize()[0])
    train, _, train_labels, _ = train_test_split(
        table, labels, test_size=0.2, stratify=None if regression else labels, random_state=0
    )
    numbers = table.select_dtypes("number").columns
    columns = make_column_transformer(
        (SimpleImputer(strategy="median"), numbers),
        (OneHotEncoder(sparse_output=False), table.columns.difference(numbers)),
    )
    steps = [columns] if len(numbers) < table.shape[1] else []
    model = (KNeighborsRegressor if regression else KNeighborsClassifier)(algorithm=algorithm)
    pipeline = make_pipeline(*steps, MinMaxScaler(), model)
    grid = {f"{pipeline.steps[-1][0]}__n_neighbors": ks}
    scoring = "neg_mean_absolute_error" if regression else None
    search = GridSearchCV(pipeline, grid, scoring=scoring, cv=5, n_jobs=jobs, refit=False)
    start = time.perf_counter()
    search.fit(train, train_labels)
    return time.perf_counter() - start


def race(path: Path, rows: int, kind: str) -> str:
    table = make_table(rows, *KINDS[kind])
    (with_number_as_label(table) if kind == "number" else table).to_csv(path, index=False)
    ks = by_study(path)
    algorithms, some = ["kd_tree", "brute"], ks
    if rows * len(ks) > MOST_TIMED:
        some = ks[len(ks) // 4 :: (len(ks) + 1) // 2]
        # A tree is far ahead with a few columns, and far behind with many.
        numbers, words, _ = KINDS[kind]
        algorithms = ["brute"] if numbers > 10 else algorithms if words else ["kd_tree"]
    settings = list(product(algorithms, {1, multiprocessing.cpu_count()}))
    by_grid_search(path, ks[:1], algorithms[0], multiprocessing.cpu_count())  # starts its workers
    job = f"{rows:,} rows, {kind}, k = 1 to {ks[-1]}"
    if some != ks:
        job += f" (scikit-learn scaled up from {len(some)} ks)"
    peers = {
        f"{algorithm}, n_jobs={jobs}": by_grid_search(path, some, algorithm, jobs)
        * (len(ks) / len(some))
        for algorithm, jobs in settings
    }
    return row(job, seconds(partial(by_study, path), budget=1), peers, TARGET)


if __name__ == "__main__":
    print(heading("job", "ours", "scikit-learn", "its best setting", "ratio", "target"))
    sizes = [int(rows) for rows in sys.argv[1:2]] or [1_000, 50_000]
    with tempfile.TemporaryDirectory() as folder:
        for rows, kind in product(sizes, sys.argv[2:] or KINDS):
            print(race(Path(folder, "table.csv"), rows, kind), flush=True)
