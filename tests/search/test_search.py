"""Every fast path gives what core gives, and what scikit-learn gives where there are no ties."""

import math
import re
import signal
import tracemalloc
from concurrent.futures import CancelledError
from threading import Event, Lock, main_thread
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.neighbors import KNeighborsClassifier

import knn_helpers as knn
from knn_helpers import search
from knn_helpers.search import batches, choosing, duplicates, methods, shortlists
from knn_helpers.search.methods import Product, Scan, Tree
from knn_helpers.support import checks, display
from tests.awkward import posix_only

pytestmark = pytest.mark.filterwarnings("error")

METRICS = [
    ("euclidean", None),
    ("manhattan", None),
    ("chebyshev", None),
    ("minkowski", 1.5),
    ("minkowski", 3),
    ("minkowski", 400),
]
SHAPES = {
    "smooth": lambda random, size: random.normal(size=size),
    "ties": lambda random, size: random.integers(0, 3, size),
    "tenths": lambda random, size: random.integers(0, 9, size) / 10,
    "quarters": lambda random, size: random.integers(0, 5, size) / 4 + 1e6,
    "large whole": lambda random, size: random.integers(0, 3, size) * random.choice([99, 4097]),
    "zeros and ones": lambda random, size: random.integers(0, 2, size),
    "one-hot": lambda random, size: np.eye(size[1])[random.integers(0, size[1], size[0])],
    "unscaled": lambda random, size: random.random(size) * 10.0 ** -np.arange(size[1]),
    "all equal": lambda random, size: np.full(size, 0.1),
    "sorted": lambda random, size: np.sort(random.normal(size=size).round(2), axis=0),
    "timestamp": lambda random, size: random.random(size) + 1.7e9 * np.eye(1, size[1]),
    "far clusters": lambda random, size: (
        random.random(size) + random.choice([0, 1e4, 1e11], (size[0], 1))
    ),
    "outliers": lambda random, size: random.standard_cauchy(size) ** 5,
    "huge": lambda random, size: random.normal(size=size) * 10.0 ** random.choice([19, 90]),
    "tiny": lambda random, size: random.normal(size=size) * 10.0 ** random.choice([-22, -161]),
}


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def assert_as_core(features, queries, labels, k, metric, p, checked=slice(None)):
    model = knn.KNNClassifier(k, metric, p).fit(features, labels)
    answers = queries, *model.kneighbors(queries), model.predict(queries)
    for query, model_distances, rows, label in zip(*(each[checked] for each in answers)):
        distances = knn.distances(query, features, metric, p)
        assert rows.tolist() == knn.nearest(distances, k).tolist()
        assert model_distances.tolist() == distances[rows].tolist()
        assert label == knn.vote(labels[rows])[0][0]


def assert_a_forced_path_is_core(shape, seed):
    """Small tables, sent down the paths that large ones take."""
    random = np.random.default_rng([seed, *shape.encode()])
    rows, columns = random.choice([1, 7, 60, 500, 2500]), random.choice([1, 2, 3, 8, 20])
    k = min(random.choice([1, 2, 3, 6, 40]), rows)
    metric = METRICS[max(0, random.integers(-3, len(METRICS)))]
    table = SHAPES[shape](random, (rows + 5, columns))
    queries = table[-7:].astype(float)
    if random.random() < 0.3:  # queries need not look like the training rows
        queries[::2] = SHAPES[random.choice(list(SHAPES))](random, queries[::2].shape)
    find = duplicates.Duplicates if random.random() < 0.5 else lambda features: None
    with (
        patch.object(choosing.Methods, "_tree_pays", return_value=random.random() < 0.4),
        patch.multiple(search, FEW_DIFFERENCES=0, CACHED_DIFFERENCES=500, find_duplicates=find),
        patch.multiple(search, MOST_LISTED=200, MANY_DIFFERENCES=random.choice([0, 2**30, 2**30])),
        patch.object(shortlists, "MOST_LISTED", 200),
        patch.multiple(methods, CACHED_SCORES=1, FEWEST_QUERIES=3, HAS_SCIPY=random.random() < 0.7),
        patch.object(duplicates, "MOST_UNPACKED", 100),
    ):
        assert_as_core(table[:rows], queries, random.integers(0, 4, rows), k, *metric)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("seeds", [range(5), slow(range(5, 70))], ids=["few", "many"])
def test_every_path_is_core(shape, seeds):
    for seed in seeds:
        assert_a_forced_path_is_core(shape, seed)


@pytest.mark.slow
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("columns", [3, 6, 20, 300])
def test_the_search_is_core_with_nothing_forced(shape, columns):
    random = np.random.default_rng(columns)
    table = np.asfortranarray(SHAPES[shape](random, (3000, columns)))
    queries = table[-(30 if columns == 300 or shape == "tiny" else 900) :]
    labels, checked = random.integers(0, 3, 2200), slice(None, None, len(queries) // 30)
    assert_as_core(table[:2200], queries, labels, 4, "euclidean", None, checked)


@pytest.mark.parametrize("shape", ["smooth", "ties", "tenths"])
@pytest.mark.parametrize("rows", [120, slow(1000), slow(20_000)])
def test_a_grid_at_a_large_k_is_core(shape, rows):
    random = np.random.default_rng(rows)
    table, side = SHAPES[shape](random, (rows, 2)), np.linspace(-1, 3, 41)
    grid = np.dstack(np.meshgrid(side, side)).reshape(-1, 2)
    labels, checked = random.integers(0, 3, rows), slice(None, None, 37)
    assert_as_core(table, grid, labels, 113, "euclidean", None, checked)


def test_rows_that_share_a_checksum_are_not_taken_for_duplicates():
    table = np.column_stack([np.full(2500, 1e30), np.arange(2500) % 50])
    assert len(np.unique(duplicates._checksums(table))) == 1
    assert_as_core(table, table[:20], np.arange(2500) % 3, 40, "euclidean", None)


@pytest.mark.parametrize("metric", METRICS[:-1])
def test_ties_between_zeros_and_ones_need_no_second_look(metric):
    table = SHAPES["one-hot"](np.random.default_rng(0), (500, 400))
    model = knn.KNNClassifier(25, *metric).fit(table, np.arange(500) % 3)
    with patch.object(search, "length", side_effect=AssertionError):
        winners = model.predict(table[:5])
    labels = np.arange(500) % 3
    assert list(winners) == [knn.classify(q, table, labels, 25, *metric)[0][0] for q in table[:5]]


@pytest.mark.parametrize(
    "shape, columns, queries, metric, method",
    [
        ("smooth", 2, 5000, "euclidean", Tree),
        ("smooth", 2, 5, "euclidean", Product),
        ("smooth", 15, 5000, "euclidean", Product),
        ("unscaled", 9, 5000, "euclidean", Tree),
        ("unscaled", 20, 5000, "euclidean", Tree),
        ("smooth", 15, 5000, "manhattan", Scan),
        ("one-hot", 15, 5, "manhattan", Product),
    ],
)
def test_the_method_suits_the_job(shape, columns, queries, metric, method):
    table = SHAPES[shape](np.random.default_rng(0), (20_000, columns))
    chosen = choosing.Methods(table, 5, checks.POWERS[metric]).choose(table[:queries])
    assert isinstance(chosen, method)


@pytest.mark.parametrize("apart, dtype", [(0, np.float32), (1e4, np.float64)])
def test_float64_is_used_only_where_float32_cannot_tell_rows_apart(apart, dtype):
    table = (
        np.random.default_rng(0).normal(size=(3000, 40)) + apart * (np.arange(3000) % 3)[:, None]
    )
    product = Product(table, np.float32)
    assert sum(len(shortlist.rows) for shortlist in product.shortlists(table[:50], 5)) < 50 * 10
    assert product.prepared[0].dtype == dtype


@settings(max_examples=40)
@given(st.lists(st.tuples(st.integers(-3, 3), st.integers(-3, 3)), min_size=1), st.integers(1, 9))
def test_core_is_a_plain_loop(rows, k):
    distances = [math.sqrt((x - 1) ** 2 + y**2) for x, y in rows]
    expected = sorted(range(len(rows)), key=lambda row: (distances[row], row))[:k]
    assert knn.nearest(knn.distances([1, 0], rows), len(expected)).tolist() == expected


@settings(max_examples=25)
@given(
    seed=st.integers(0, 10**6),
    columns=st.integers(1, 15),
    k=st.integers(1, 12),
    metric=st.sampled_from(METRICS[:-1]),
    weights=st.sampled_from(["uniform", "distance"]),
)
def test_the_classifier_is_scikit_learns_without_ties(seed, columns, k, metric, weights):
    random = np.random.default_rng(seed)
    features, queries = random.normal(size=(300, columns)), random.normal(size=(40, columns))
    labels = random.choice(["b", "c", "a"], 300)
    ours = knn.KNNClassifier(k, *metric, weights).fit(features, labels)
    theirs = KNeighborsClassifier(
        k, metric=metric[0], p=metric[1] or 2, weights=weights, algorithm="kd_tree"
    ).fit(features, labels)
    shares = theirs.predict_proba(queries)
    assert ours.classes_.tolist() == theirs.classes_.tolist()
    np.testing.assert_allclose(ours.predict_proba(queries), shares)
    untied = (shares == shares.max(axis=1, keepdims=True)).sum(axis=1) == 1
    assert (ours.predict(queries) == theirs.predict(queries))[untied].all()


@settings(max_examples=40)
@given(st.lists(st.integers(0, 3), min_size=1, max_size=20))
def test_one_search_answers_for_every_smaller_k(labels):
    model = knn.KNNClassifier(len(labels)).fit([[row] for row in range(len(labels))], labels)
    winners = model.classes_[model.winners_for_each_k([0])[:, 0]]
    assert winners.tolist() == [knn.vote(labels[: k + 1])[0][0] for k in range(len(labels))]


@pytest.mark.parametrize(
    "shape, columns",
    [("smooth", 3), ("all equal", 30), slow("smooth", 30), slow("far clusters", 3)],
)
def test_memory_is_not_rows_times_queries(shape, columns):
    table = SHAPES[shape](np.random.default_rng(0), (20_000, columns))
    model = knn.KNNClassifier(5).fit(table, np.arange(20_000) % 3)
    tracemalloc.start()
    model.predict(table)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100e6  # all the distances would take 3,200 MB


def test_only_long_work_shows_progress(monkeypatch, capsys):
    table = np.random.default_rng(0).random((3000, 2))
    model = knn.KNNClassifier().fit(table, [0] * 3000)
    model.predict(table)
    assert capsys.readouterr().out == ""
    monkeypatch.setattr(display, "PATIENCE_SECONDS", 0)
    model.predict(table)
    assert re.search(r"Finding neighbours: \d+%.*: done", capsys.readouterr().out, re.S)


@pytest.mark.parametrize("seconds_each", [1e-4, 0.01, 0.5])
def test_batches_are_sized_by_the_clock(monkeypatch, seconds_each):
    sizes = []
    clock = SimpleNamespace(perf_counter=lambda: sum(sizes) * seconds_each)
    monkeypatch.setattr(batches, "time", clock)
    queries = np.zeros((int(5 / seconds_each), 1))
    batches.run(lambda batch: sizes.append(len(batch)), queries, 1, safe=1, least=1, most=10**6)
    assert sum(sizes) == len(queries)
    assert max(sizes) == pytest.approx(max(1, batches.BATCH_SECONDS / seconds_each), abs=1)


@posix_only
def test_an_interrupt_waits_for_no_batch_and_spoils_nothing(monkeypatch):
    table = np.random.default_rng(0).random((3000, 30))
    model = knn.KNNClassifier(1).fit(table, np.arange(3000) % 7)
    first, stopped, gave_up, waited = Lock(), Event(), Event(), []

    def never_ending(*_):
        if first.acquire(blocking=False):
            signal.pthread_kill(main_thread().ident, signal.SIGINT)
        waited.append(stopped.wait(30))
        with pytest.raises(CancelledError):
            next(batches.pieces(table, 1))
        gave_up.set()

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with patch.object(search.Search, "_nearest", never_ending), pytest.raises(KeyboardInterrupt):
        model.predict(table)
    assert waited == []
    stopped.set()
    assert gave_up.wait(30)
    signal.signal(signal.SIGINT, before)
    assert model.predict(table[:700]).tolist() == [row % 7 for row in range(700)]
