"""Print the tables of docs/performance.md. Run: python -m tools.benchmark [PART ...]"""

import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

import knn_helpers as knn
from knn_helpers.tables import load_table

from .benchmark_sliders import slider_table

K = 5
JOBS = [  # kind of data, rows, columns, queries, target
    ("normal", 100_000, 2, 10_000, 2),
    ("normal", 100_000, 8, 10_000, 2),
    ("normal", 300_000, 5, 60_000, 2),
    ("normal", 1_000_000, 3, 100, 2),
    ("normal", 1_000_000, 3, 100_000, 2),
    ("normal", 1_000_000, 8, 10_000, 2),
    ("normal", 20_000, 10, 2_000, 2),
    ("normal", 20_000, 50, 2_000, 2),
    ("normal", 20_000, 200, 2_000, 2),
    ("normal", 20_000, 784, 2_000, 2),
    ("whole numbers 0 to 4", 20_000, 3, 2_000, 1),
    ("whole numbers 0 to 4", 100_000, 8, 5_000, 1),
    ("whole numbers 0 to 4", 20_000, 30, 2_000, 1),
    ("timestamp", 20_000, 20, 2_000, 0),
    ("far clusters", 20_000, 20, 2_000, 0),
]
LARGE_JOBS = [
    ("normal", 10_000_000, 3, 1_000_000),
    ("normal", 200_000, 784, 20_000),
    ("all equal", 10_000_000, 3, 1_000_000),
]


def make(kind: str, rows: int, columns: int) -> Any:
    random, size = np.random.default_rng(rows + columns), (rows, columns)
    kinds: dict[str, Callable[[], Any]] = {
        "normal": lambda: random.normal(size=size),
        "whole numbers 0 to 4": lambda: random.integers(0, 5, size).astype(float),
        "timestamp": lambda: random.random(size) + 1.7e9 * np.eye(1, columns),
        "far clusters": lambda: random.random(size) + 1e5 * random.integers(0, 2, (rows, 1)),
        "all equal": lambda: np.ones(size),
    }
    return kinds[kind]()


def seconds(work: Callable[[], object]) -> float:
    """The best of as many runs as fit in about a second, and of at least two if they are short."""
    times: list[float] = []
    while sum(times) < (1 if len(times) > 1 else 3):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def row(job: str, ours: float, peers: dict[str, float], target: int) -> str:
    best = min(peers, key=peers.__getitem__)
    times = " | ".join(f"{1000 * t:,.{2 if t < 0.01 else 0}f} ms" for t in (ours, peers[best]))
    goal = f"{target}x" if target else "none"
    return f"| {job} | {times} | {best} | {peers[best] / ours:.1f}x | {goal} |"


def heading(*names: str) -> str:
    return f"| {' | '.join(names)} |\n{'|---' * len(names)}|"


def race(job: str, features: Any, labels: Any, queries: Any, target: int) -> str:
    def fit_and_predict(make_model: Callable[[], Any]) -> float:
        return seconds(lambda: make_model().fit(features, labels).predict(queries))

    # Settings that would take minutes cannot be the best, so they are not tried.
    algorithms = ["kd_tree", "ball_tree"] * (features.shape[1] <= 4)
    algorithms += ["kd_tree"] * (4 < features.shape[1] <= 13)
    algorithms += ["brute"] * (len(features) * len(queries) <= 1e9)
    peers = {
        f"{algorithm}, {jobs} job{'s' * (jobs > 1)}": fit_and_predict(
            partial(KNeighborsClassifier, K, algorithm=algorithm, n_jobs=jobs)
        )
        for algorithm, jobs in product(algorithms, {1, multiprocessing.cpu_count()})
    }
    return row(job, fit_and_predict(partial(knn.KNNClassifier, K)), peers, target)


def search_table() -> Iterator[str]:
    yield heading("job", "ours", "scikit-learn", "its best setting", "ratio", "target")
    data = knn.load_dating()
    grid = {"kneighborsclassifier__n_neighbors": range(1, 51)}
    table, labels = data.features.to_numpy(), data.labels.factorize()[0]
    peers = {}
    for algorithm, jobs in product(["kd_tree", "brute"], {1, multiprocessing.cpu_count()}):
        pipeline = make_pipeline(MinMaxScaler(), KNeighborsClassifier(algorithm=algorithm))
        search = GridSearchCV(pipeline, grid, cv=5, n_jobs=jobs, refit=False)
        peers[f"{algorithm}, {jobs} job{'s' * (jobs > 1)}"] = seconds(
            partial(search.fit, table, labels)
        )
    ours = seconds(lambda: knn.cross_validate(table, labels, range(1, 51), scale="minmax"))
    yield row("choose k: dating, 50 values, 5 folds, scaled", ours, peers, 50)

    for load in knn.load_movies, knn.load_iris, knn.load_wine, knn.load_dating:
        train, test = load().split()
        name = f"{load.__name__.removeprefix('load_')}, 80/20 split"
        yield race(
            name, train.features.to_numpy(), train.labels.to_numpy(), test.features.to_numpy(), 2
        )
    for kind, rows, columns, queries, target in JOBS:
        table = make(kind, rows + queries, columns)
        job = f"{rows:,} x {columns}, {queries:,} queries, {kind}"
        yield race(job, table[:rows], np.arange(rows) % 3, table[rows:], target)


def _measure_memory(kind: str, rows: int, columns: int, queries: int) -> str:
    table, labels = make(kind, rows, columns), np.arange(rows) % 3
    before, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.perf_counter()
    sys.stdout = sys.stderr  # progress lines must stay out of the table
    knn.KNNClassifier(K).fit(table, labels).predict(table[:queries])
    extra = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1000
    return (
        f"| {rows:,} x {columns}, {queries:,} queries, {kind} | {table.nbytes / 1e6:,.0f} MB "
        f"| {extra:,.0f} MB | {rows * queries * 8 / 1e9:,.0f} GB "
        f"| {time.perf_counter() - start:.1f} s |"
    )


def memory_table() -> Iterator[str]:
    yield heading("job", "the table", "extra at peak", "all distances would take", "time")
    for job in LARGE_JOBS:
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            yield pool.apply(_measure_memory, job)


def reading_table() -> Iterator[str]:
    yield heading(
        "1,000,000 rows", "`read_table`", "against `read_csv`", "against it on one thread"
    )
    table = pd.DataFrame(make("normal", 1_000_000, 4).round(3), columns=list("abcd"))
    table["kind"] = np.resize(["gull", "tern", "duck"], len(table))
    with_gaps = table.assign(a=table["a"].mask(table.index % 50 == 0))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        forms: list[tuple[str, pd.DataFrame, dict[str, Any]]] = [
            ("commas", table, {}),
            ("with gaps", with_gaps, {}),
            ("semicolons and decimal commas", table, {"sep": ";", "decimal": ","}),
        ]
        for name, frame, options in forms:
            frame.to_csv(path, index=False, **options)
            ours = seconds(partial(load_table, path, "kind"))
            peer = seconds(partial(pd.read_csv, path, **options))
            one_thread = seconds(partial(_read_on_one_thread, path, options))
            yield f"| {name} | {ours:.2f} s | {ours / peer:.1f}x | {ours / one_thread:.1f}x |"


def _read_on_one_thread(path: Path, options: dict[str, Any]) -> None:
    with path.open("rb") as file:  # pandas uses several threads only when it is given a path
        pd.read_csv(file, **options)


# Memory comes first: a new process starts with its parent's peak.
PARTS = {
    "memory": memory_table,
    "search": search_table,
    "sliders": slider_table,
    "reading": reading_table,
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        if part not in PARTS:
            sys.exit(f"There is no part {part!r}. Choose from {', '.join(PARTS)}.")
        for line in PARTS[part]():
            print(line, flush=True)
        print()
