"""Every setting of an evaluation reaches its result."""

import numpy as np
import pytest
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

import knn_helpers as knn

RANDOM = np.random.default_rng(0)
FEATURES, LABELS = RANDOM.random((90, 4)), RANDOM.integers(0, 2, 90)


@pytest.mark.parametrize("metric, p", [("manhattan", 1), ("chebyshev", np.inf), ("minkowski", 5)])
def test_cross_validation_uses_the_metric(metric, p):
    folds = PredefinedSplit(knn.fold_numbers(LABELS))
    peer = [
        cross_val_score(KNeighborsClassifier(k, p=p), FEATURES, LABELS, cv=folds).mean()
        for k in (1, 3, 5)
    ]
    power = p if metric == "minkowski" else None
    ours = knn.cross_validate(FEATURES, LABELS, [1, 3, 5], metric=metric, p=power)
    assert ours["mean"].tolist() == pytest.approx(peer)


def test_comparing_settings_uses_the_seed():
    best = [knn.compare_settings(FEATURES, LABELS, 5, seed).set_index("scale") for seed in (0, 1)]
    wanted = knn.cross_validate(FEATURES, LABELS, range(1, 6), seed=1, scale="minmax")["mean"].max()
    assert best[0]["accuracy"]["minmax"] != best[1]["accuracy"]["minmax"] == wanted


def test_no_scaling_and_the_smallest_k_win_a_tie():
    settings = knn.compare_settings(FEATURES + 10 * LABELS[:, None], LABELS)
    assert settings.to_numpy().tolist() == [[None, 1, 1.0], ["minmax", 1, 1.0]]


def test_a_class_score_is_rounded_to_the_nearest():
    assert knn.class_scores(["a"], [*"aaa"], [*"aab"])["kNN, % right"].tolist() == [67]


def test_units_survive_a_split_and_a_selection():
    train, _ = knn.load_iris().select("petal_width").split()
    assert train.units["petal_width"] == "cm"
