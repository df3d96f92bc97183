"""Every fast path gives what core gives, and what scikit-learn gives where there are no ties."""

import _thread
import math
import tracemalloc
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.neighbors import KNeighborsClassifier

import knn_helpers as knn
from knn_helpers import search
from knn_helpers.support import display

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
    "all equal": lambda random, size: np.full(size, 0.1),
    "timestamp": lambda random, size: random.random(size) + 1.7e9 * np.eye(1, size[1]),
    "far clusters": lambda random, size: (
        random.random(size) + random.choice([0, 1e4, 1e11], (size[0], 1))
    ),
    "outliers": lambda random, size: random.standard_cauchy(size) ** 5,
    "huge": lambda random, size: random.normal(size=size) * 10.0 ** random.choice([19, 90]),
    "tiny": lambda random, size: random.normal(size=size) * 10.0 ** random.choice([-22, -161]),
}


def assert_as_core(features, queries, labels, k, metric, p):
    model = knn.KNNClassifier(k, metric, p).fit(features, labels)
    for query, model_distances, rows, label in zip(
        queries, *model.kneighbors(queries), model.predict(queries)
    ):
        distances = knn.distances(query, features, metric, p)
        assert rows.tolist() == knn.nearest(distances, k).tolist()
        assert model_distances.tolist() == distances[rows].tolist()
        assert label == knn.vote(labels[rows])[0][0]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("shape", SHAPES)
@given(
    seed=st.integers(0, 10**6),
    rows=st.sampled_from([1, 7, 60, 500, 2500]),
    columns=st.sampled_from([1, 2, 3, 8, 20]),
    k=st.sampled_from([1, 2, 3, 6, 40]),
    metric=st.sampled_from(METRICS[:1] * 3 + METRICS),
    use_tree=st.booleans(),
)
def test_the_batch_search_is_core(shape, seed, rows, columns, k, metric, use_tree):
    random = np.random.default_rng(seed)
    table = SHAPES[shape](random, (rows + 5, columns))
    with (
        patch.object(search.Search, "_plan", return_value=(use_tree, 1e8 if seed % 2 else 1)),
        patch.multiple(search, SMALL_JOB=0, CHUNK=64),
    ):
        assert_as_core(table[:rows], table[-7:], random.integers(0, 4, rows), min(k, rows), *metric)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("columns", [3, 20, 300])
def test_the_search_is_core_with_nothing_forced(shape, columns):
    random = np.random.default_rng(columns)
    table = np.asfortranarray(SHAPES[shape](random, (3000, columns)))
    queries = table[-(1200 if columns == 3 else 30) :]
    assert_as_core(table[:2200], queries, random.integers(0, 3, 2200), 4, "euclidean", None)


@given(st.lists(st.tuples(st.integers(-3, 3), st.integers(-3, 3)), min_size=1), st.integers(1, 9))
def test_core_is_a_plain_loop(rows, k):
    distances = [math.sqrt((x - 1) ** 2 + y**2) for x, y in rows]
    expected = sorted(range(len(rows)), key=lambda row: (distances[row], row))[:k]
    assert knn.nearest(knn.distances([1, 0], rows), len(expected)).tolist() == expected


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


@given(st.lists(st.integers(0, 3), min_size=1, max_size=20))
def test_one_search_answers_for_every_smaller_k(labels):
    model = knn.KNNClassifier(len(labels)).fit([[row] for row in range(len(labels))], labels)
    winners = model.classes_[model.winners_for_each_k([0])[:, 0]]
    assert winners.tolist() == [knn.vote(labels[: k + 1])[0][0] for k in range(len(labels))]


@pytest.mark.parametrize("shape, columns", [("smooth", 3), ("smooth", 30), ("all equal", 30)])
def test_memory_is_not_rows_times_queries(shape, columns):
    table = SHAPES[shape](np.random.default_rng(0), (20_000, columns))
    model = knn.KNNClassifier(5).fit(table, np.arange(20_000) % 3)
    tracemalloc.start()
    model.predict(table)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100e6  # all the distances would take 3,200 MB


def test_only_long_work_shows_progress(monkeypatch, capsys):
    table = np.random.default_rng(0).random((300, 2))
    model = knn.KNNClassifier().fit(table, [0] * 300)
    monkeypatch.setattr(search, "CHUNK", 64)
    model.predict(table)
    assert capsys.readouterr().out == ""
    monkeypatch.setattr(display, "PATIENCE_SECONDS", 0)
    model.predict(table)
    assert "Finding neighbours: done" in capsys.readouterr().out


def test_an_interrupt_stops_a_long_search_and_spoils_nothing(monkeypatch):
    table = np.random.default_rng(0).random((20_000, 30))
    model = knn.KNNClassifier(1).fit(table, np.arange(20_000) % 7)
    monkeypatch.setattr(search, "BATCH_TIME", 1e6)
    calls, settle = [], search.Search._settle

    def interrupting(*arguments):
        calls.append(1)
        if len(calls) == 3:
            _thread.interrupt_main()
        return settle(*arguments)

    monkeypatch.setattr(search.Search, "_settle", interrupting)
    with pytest.raises(KeyboardInterrupt):
        model.predict(table)
    assert len(calls) < 40
    assert model.predict(table[:9]).tolist() == [0, 1, 2, 3, 4, 5, 6, 0, 1]
