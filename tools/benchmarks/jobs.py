"""Draw the benchmark's jobs from a seed: the kind of data, its shape, k and the metric."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from knn_helpers.support.checks import Floats

Maker = Callable[[Generator, int, int], Floats]
Metric = tuple[str, float | None]

EUCLIDEAN: tuple[Metric, ...] = (("euclidean", None),)
OTHERS: tuple[Metric, ...] = (
    ("manhattan", None),
    ("chebyshev", None),
    ("minkowski", 3),
    ("minkowski", 1.5),
)
# Rows x queries x (columns + 30) that scikit-learn's brute force does in about a second.
MOST_WORK = {"euclidean": 1.5e10, "manhattan": 2e9, "chebyshev": 2e9, "minkowski": 1e8}
MOST_QUERIES = 20_000


def normal(random: Generator, rows: int, columns: int) -> Floats:
    return random.normal(size=(rows, columns))


def uniform(random: Generator, rows: int, columns: int) -> Floats:
    return random.random((rows, columns))


def skewed(random: Generator, rows: int, columns: int) -> Floats:
    return random.lognormal(size=(rows, columns))


def unscaled(random: Generator, rows: int, columns: int) -> Floats:
    return normal(random, rows, columns) * 10 ** random.uniform(-1, 4, columns)


def correlated(random: Generator, rows: int, columns: int) -> Floats:
    causes = normal(random, rows, 3) @ normal(random, 3, columns)
    return causes + 0.1 * normal(random, rows, columns)


def far_clusters(random: Generator, rows: int, columns: int) -> Floats:
    centres = normal(random, int(random.integers(2, 10)), columns) * 10 ** random.uniform(2, 5)
    return random.choice(centres, rows) + normal(random, rows, columns)


def ratings(random: Generator, rows: int, columns: int) -> Floats:
    return random.integers(0, 5, (rows, columns)).astype(float)


def tenths(random: Generator, rows: int, columns: int) -> Floats:
    return normal(random, rows, columns).round(1)


def sixths(random: Generator, rows: int, columns: int) -> Floats:
    """Answers from 1 to 7, after min-max scaling."""
    return random.integers(0, 7, (rows, columns)) / 6


def one_hot(random: Generator, rows: int, columns: int) -> Floats:
    """One question with as many possible answers as columns, some commoner than others."""
    shares = random.dirichlet(np.full(columns, 3))
    return np.eye(columns)[random.choice(columns, rows, p=shares)]


def survey(random: Generator, rows: int, columns: int) -> Floats:
    """Questions with about four possible answers each."""
    questions = np.array_split(np.arange(columns), max(1, columns // 4))
    return np.hstack([one_hot(random, rows, len(answers)) for answers in questions])


def three_long_questions(random: Generator, rows: int, columns: int) -> Floats:
    questions = np.array_split(np.arange(columns), 3)
    return np.hstack([one_hot(random, rows, len(answers)) for answers in questions])


def one_hot_and_age(random: Generator, rows: int, columns: int) -> Floats:
    """Everyone of one age ties, but for rounding, so each of them has to be measured."""
    return np.column_stack([one_hot(random, rows, columns - 1), random.integers(0, 63, rows) / 62])


def survey_and_numbers(random: Generator, rows: int, columns: int) -> Floats:
    """With an age and an income, both min-max scaled."""
    numbers = [random.integers(0, 63, rows) / 62, random.beta(2, 8, rows)]
    return np.column_stack([survey(random, rows, columns - 2), *numbers])


def numbers_and_two_questions(random: Generator, rows: int, columns: int) -> Floats:
    """Measurements about as wide as min-max scaling leaves them, and then 0/1 columns."""
    return np.hstack([normal(random, rows, max(1, columns - 8)) / 8, survey(random, rows, 8)])


@dataclass(frozen=True)
class Family:
    """Jobs that share a target. Each range is drawn from evenly on a logarithmic scale."""

    target: float
    makers: tuple[Maker, ...]
    rows: tuple[int, int]
    columns: tuple[int, int]
    metrics: tuple[Metric, ...] = EUCLIDEAN
    k: tuple[int, int] = (1, 50)
    queries_per_row: tuple[float, float] = (0.05, 0.5)


SMOOTH = normal, uniform, skewed
TIED = ratings, tenths, sixths
MIXED = survey, survey_and_numbers, numbers_and_two_questions
LONG_QUESTIONS = one_hot, three_long_questions, one_hot_and_age
FAMILIES = {
    "small": Family(2, (*SMOOTH, tenths), (200, 1000), (3, 5), k=(1, 25)),
    "2-9-columns": Family(2, SMOOTH, (5000, 200_000), (2, 9)),
    "10-15-columns": Family(2, SMOOTH, (5000, 50_000), (10, 15)),
    "16-99-columns": Family(1.8, SMOOTH, (5000, 50_000), (16, 99)),
    "100-800-columns": Family(1.8, SMOOTH, (5000, 20_000), (100, 800)),
    "uneven": Family(1, (unscaled, correlated), (5000, 100_000), (4, 30)),
    "far-clusters": Family(1, (far_clusters,), (5000, 50_000), (3, 200)),
    "ties": Family(1, TIED, (2000, 100_000), (2, 30)),
    "survey": Family(1, MIXED, (5000, 50_000), (8, 80)),
    "many-levels": Family(1, LONG_QUESTIONS, (3000, 20_000), (100, 800)),
    "large-k": Family(1, (normal, *TIED), (1000, 20_000), (2, 2), EUCLIDEAN, (25, 113), (1, 2)),
    "other-metrics": Family(1, (*SMOOTH, *TIED, survey), (2000, 50_000), (2, 100), OTHERS),
}


# Jobs on which we are level or behind: kind of data, rows, columns, queries, k, metric.
HARD_JOBS: list[tuple[Maker, int, int, int, int, str]] = [
    (tenths, 1076, 2, 1500, 48, "euclidean"),
    (sixths, 10_000, 4, 1000, 5, "chebyshev"),
    (one_hot_and_age, 5000, 301, 500, 25, "euclidean"),
    (normal, 20_000, 100, 20, 5, "euclidean"),
    (normal, 20_000, 784, 100, 5, "euclidean"),
    (normal, 1000, 500, 250, 70, "euclidean"),
    (far_clusters, 5000, 400, 1000, 10, "euclidean"),
]


@dataclass(frozen=True)
class Job:
    kind: str
    features: Floats
    queries: Floats
    k: int
    metric: str = "euclidean"
    p: float | None = None

    def __str__(self) -> str:
        rows, columns = self.features.shape
        metric = f"p = {self.p}" if self.p else self.metric
        size = f"{rows:,} x {columns}, {len(self.queries):,} queries"
        return f"{size}, {self.kind}, k = {self.k}, {metric}"


def draw(family: Family, random: Generator, turn: int) -> Job:
    """The kinds of data take turns, so that a few jobs cover them. The rest is left to chance."""

    def between(limits: tuple[float, float]) -> float:
        return float(np.exp(random.uniform(*np.log(limits))))

    make = family.makers[turn % len(family.makers)]
    metric, p = family.metrics[random.integers(len(family.metrics))]
    rows, columns, k = (round(between(each)) for each in (family.rows, family.columns, family.k))
    queries = min(rows * between(family.queries_per_row), MOST_QUERIES)
    if columns > 5:  # with fewer, a tree does any of these jobs quickly
        queries = min(queries, MOST_WORK[metric] / rows / (columns + 30))
    table = make(random, rows + round(queries), columns)
    return Job(make.__name__.replace("_", " "), table[:rows], table[rows:], k, metric, p)
