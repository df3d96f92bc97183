"""Race the models against scikit-learn at its best, on real tables and on jobs drawn from a seed.

Run: python -m tools.benchmarks.search [PART ...] [--seed N] [--jobs N] [--each]
With OMP_NUM_THREADS=1, both sides get one core and processor time is counted, which other work on
the machine disturbs far less.
"""

import argparse
import multiprocessing
import os
import resource
import time
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from itertools import product
from statistics import median
from typing import Any, NamedTuple

import numpy as np
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from threadpoolctl import threadpool_limits

import knn_helpers as knn

from .jobs import FAMILIES, HARD_JOBS, Job, Maker, draw, normal, ratings
from .real_tables import real_jobs

ONE_CORE = os.environ.get("OMP_NUM_THREADS") == "1"
CORES = [1] if ONE_CORE else sorted({1, multiprocessing.cpu_count()})
CLOCK = time.process_time if ONE_CORE else time.perf_counter
LARGE_JOBS = [  # kind of data, rows, columns, queries
    (normal, 10_000_000, 3, 1_000_000),
    (normal, 100_000, 784, 2_000),
    (ratings, 10_000_000, 3, 1_000_000),
]


class Race(NamedTuple):
    job: str
    ours: float
    peers: dict[str, float]  # seconds at each of scikit-learn's settings

    @property
    def ratio(self) -> float:
        return min(self.peers.values()) / self.ours


def heading(*names: str) -> str:
    return f"| {' | '.join(names)} |\n{'|---' * len(names)}|"


def row(job: str, ours: float, peers: dict[str, float], target: float) -> str:
    best = min(peers, key=peers.__getitem__)
    times = " | ".join(f"{1000 * t:,.{2 if t < 0.01 else 0}f} ms" for t in (ours, peers[best]))
    return f"| {job} | {times} | {best} | {peers[best] / ours:.1f}x | {target}x |"


def seconds(work: Callable[[], object], budget: float = 0.2) -> float:
    """The best of as many runs as fit in the budget, and of two unless the first is long."""
    time.sleep(0.1)  # the last runner's threads go on spinning for a moment
    times: list[float] = []
    while sum(times) < (budget if len(times) > 1 else 5 * budget):
        start = CLOCK()
        work()
        times.append(CLOCK() - start)
    return min(times)


def race(job: Job, labels: Any, regression: bool = False) -> Race:
    """Both sides fit and predict. The peer has its best algorithm and number of jobs."""

    def fit_and_predict(make_model: Callable[[], Any]) -> float:
        return seconds(lambda: make_model().fit(job.features, labels).predict(job.queries), 0.1)

    theirs = KNeighborsRegressor if regression else KNeighborsClassifier
    peer = partial(theirs, job.k, metric=job.metric, p=job.p or 2)
    peers = {}
    # Its classifier counts the votes in another way if the same metric is called "minkowski".
    metrics = [job.metric, "minkowski"] if job.metric == "euclidean" else [job.metric]
    algorithms = _promising_algorithms(peer, job, labels)
    for algorithm, metric, cores in product(algorithms, metrics, CORES):
        # Brute force ignores n_jobs, and takes as many threads as it is allowed.
        with threadpool_limits(cores):
            make_peer = partial(peer, algorithm=algorithm, metric=metric, n_jobs=cores)
            peers[f"{algorithm}, {metric}, cores={cores}"] = fit_and_predict(make_peer)
    model = knn.KNNRegressor if regression else knn.KNNClassifier
    ours = fit_and_predict(partial(model, job.k, job.metric, job.p))
    return Race(str(job), ours, peers)


def _promising_algorithms(peer: Callable[..., Any], job: Job, labels: Any) -> list[str]:
    """The wrong algorithm can take minutes, so forecast each from a sample of the queries."""
    rows, columns = job.features.shape
    if columns > (50 if job.metric == "euclidean" else 100):
        return ["brute"]  # a tree takes long to build, and then skips nothing
    forecasts = {}
    for algorithm, share in ("brute", 0.05), ("kd_tree", 0.01), ("ball_tree", 0.01):
        sample = job.queries[: 10 + int(share * len(job.queries))]
        start = CLOCK()
        model = peer(algorithm=algorithm).fit(job.features, labels)
        fitted = CLOCK()
        model.predict(sample)
        predicting = (CLOCK() - fitted) * len(job.queries) / len(sample)
        forecasts[algorithm] = fitted - start + predicting / (algorithm == "brute" or CORES[-1])
    # A forecast is rough, so whatever is quick to try is tried in any case.
    quick = {"brute"} if job.metric == "euclidean" and rows * len(job.queries) < 2e8 else set()
    limit = max(2 * min(forecasts.values()), 0.05)
    return [name for name in forecasts if forecasts[name] < limit or name in quick]


def drawn_races(name: str, seed: int, count: int) -> Iterator[Race]:
    for number in range(count):
        random = np.random.default_rng([seed, number, *name.encode()])
        job = draw(FAMILIES[name], random, turn=seed + number)
        yield race(job, random.integers(0, 3, len(job.features)))


def hard_races(seed: int) -> Iterator[Race]:
    for make, rows, columns, queries, k, metric in HARD_JOBS:
        table = make(np.random.default_rng(seed), rows + queries, columns)
        job = Job(make.__name__.replace("_", " "), table[:rows], table[rows:], k, metric)
        yield race(job, np.arange(rows) % 3)


def real_races(seed: int, k: int, regression: bool = False) -> Iterator[Race]:
    for job, labels in real_jobs(seed, k, regression):
        yield race(job, labels, regression)


def lesson_races() -> Iterator[Race]:
    for load in knn.load_movies, knn.load_iris, knn.load_wine, knn.load_dating:
        train, test = load().split()
        name = load.__name__.removeprefix("load_")
        job = Job(name, train.features.to_numpy(), test.features.to_numpy(), 3)
        yield race(job, train.labels.to_numpy())


def choosing_k_races() -> Iterator[Race]:
    data = knn.load_dating()
    grid = {"kneighborsclassifier__n_neighbors": range(1, 51)}
    table, labels = data.features.to_numpy(), data.labels.factorize()[0]
    peers = {}
    for algorithm, jobs in product(["kd_tree", "brute"], CORES):
        pipeline = make_pipeline(MinMaxScaler(), KNeighborsClassifier(algorithm=algorithm))
        cross_val_score(pipeline, table, labels, n_jobs=jobs)  # starts its workers
        search = GridSearchCV(pipeline, grid, cv=5, n_jobs=jobs, refit=False)
        peers[f"{algorithm}, n_jobs={jobs}"] = seconds(partial(search.fit, table, labels))
    ours = seconds(lambda: knn.cross_validate(table, labels, range(1, 51), scale="minmax"))
    yield Race("dating, 50 values of k, 5 folds, against GridSearchCV", ours, peers)


def print_races(parts: list[str], seed: int, count: int, each: bool) -> None:
    races = {name: (FAMILIES[name].target, drawn_races(name, seed, count)) for name in FAMILIES}
    races |= {"lessons": (2, lesson_races()), "choosing-k": (50, choosing_k_races())}
    races |= {"real": (2, real_races(seed, 5)), "real-k-25": (1, real_races(seed, 25))}
    races |= {"regressor": (2, real_races(seed, 5, regression=True)), "hard": (1, hard_races(seed))}
    if each:
        print(heading("job", "ours", "scikit-learn", "its best setting", "ratio", "target"))
        for target, to_run in map(races.__getitem__, parts):
            for result in to_run:
                print(row(*result, target), flush=True)
        return
    print(heading(f"jobs (seed {seed})", "target", "typical", "worst", "the worst job"))
    for part in parts:
        target, to_run = races[part]
        results = sorted(to_run, key=lambda result: result.ratio)
        typical, worst = median(result.ratio for result in results), results[0]
        ratios = f"{target}x | {typical:.1f}x | {worst.ratio:.1f}x"
        print(f"| {part} | {ratios} | {worst.job} |", flush=True)


def print_memory() -> None:
    print(heading("job", "the table", "extra at peak", "all distances would take", "time"))
    for job in LARGE_JOBS:
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            print(pool.apply(_measure_memory, job), flush=True)
    print()


def _measure_memory(make: Maker, rows: int, columns: int, queries: int) -> str:
    random = np.random.default_rng(0)
    table, labels = np.empty((rows, columns)), np.arange(rows) % 3
    for piece in np.array_split(table, 100):  # making it whole would itself set the peak
        piece[:] = make(random, *piece.shape)
    before, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.perf_counter()
    with redirect_stdout(StringIO()):  # progress lines must stay out of the table
        knn.KNNClassifier(5).fit(table, labels).predict(table[:queries])
    extra = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1000
    return (
        f"| {rows:,} x {columns}, {queries:,} queries, {make.__name__} "
        f"| {table.nbytes / 1e6:,.0f} MB | {extra:,.0f} MB | {rows * queries * 8 / 1e9:,.0f} GB "
        f"| {time.perf_counter() - start:.1f} s |"
    )


def main() -> None:
    everything = [
        "memory",
        "real",
        "real-k-25",
        "regressor",
        "lessons",
        "choosing-k",
        "hard",
        *FAMILIES,
    ]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(everything))
    parser.add_argument("--seed", type=int, default=0, help="another seed draws other jobs")
    parser.add_argument("--jobs", type=int, default=4, help="how many to draw for each part")
    parser.add_argument(
        "--each", action="store_true", help="print every job in place of the summary"
    )
    options = parser.parse_args()
    parts = options.parts or everything
    if unknown := [part for part in parts if part not in everything]:
        parser.error(f"There is no part {unknown[0]!r}. Choose from {', '.join(everything)}.")
    if "memory" in parts:  # first, because a new process starts with its parent's peak
        print_memory()
    if races := [part for part in parts if part != "memory"]:
        print_races(races, options.seed, options.jobs, options.each)


if __name__ == "__main__":
    main()
