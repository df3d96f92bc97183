"""Each reason in the extra on numbers and in its exercises, tried."""

import numpy as np
import pytest

import knn_helpers as knn
from knn_helpers.exercises.lessons import numbers

CARS = knn.load_cars()
TRAIN, TEST = CARS.split()
WEIGHTS, FUEL = TRAIN.features.to_numpy(), TRAIN.labels.to_numpy()
GRID = np.arange(800, 2260, 10.0)[:, None]


def curve(k, labels=FUEL, queries=GRID):
    return knn.KNNRegressor(k).fit(WEIGHTS, labels).predict(queries)


def jumps(values):
    return np.abs(np.diff(values)).sum()


def errors(labels):
    return knn.cross_validate(WEIGHTS, labels, range(1, 201), regression=True)["error"]


def test_the_cars_are_those_that_the_credit_describes():
    assert len(CARS) == 398 and CARS.features["weight"].sum() == 536_252
    assert CARS.labels.sum() == pytest.approx(4462.7)
    assert (235.215 / CARS.labels).mean() == pytest.approx(23.51, abs=0.01)  # UCI's mean


def test_the_three_neighbours_would_get_one_vote_each():
    assert [votes for _, votes in knn.classify([1500], WEIGHTS, FUEL.astype(str), 3)] == [1, 1, 1]


def test_one_feature_needs_no_scaling():
    queries = GRID + 0.3  # or rounding would decide between rows that are equally far
    scaled = knn.KNNRegressor(3, scale="minmax").fit(WEIGHTS, FUEL).predict(queries)
    assert np.allclose(scaled, curve(3, queries=queries))


def test_errors_cancel_unless_their_signs_are_removed():
    truth, predicted = np.array([10.0, 10.0]), np.array([12.0, 8.0])
    assert numbers.broken_mean_error(truth, predicted) == 0
    assert numbers.mean_error(truth, predicted) == 2
    on_test = curve(3, queries=TEST.features.to_numpy())
    assert np.isclose(on_test, TEST.labels).mean() < 0.05


def test_unusual_cars_make_the_curve_jagged_and_a_small_k_poor():
    ordinary = np.polyval(np.polyfit(WEIGHTS[:, 0], FUEL, 1), WEIGHTS[:, 0])
    assert jumps(curve(1)) > 10 * jumps(curve(25))
    assert jumps(curve(1, ordinary)) < 1.5 * jumps(curve(25, ordinary))
    assert errors(FUEL)[1] > 1.5 * errors(FUEL).min() and errors(ordinary).idxmin() <= 3


def test_a_large_k_is_poor_only_because_there_is_a_rise_to_miss():
    shuffled = np.random.default_rng(0).permutation(FUEL)
    assert errors(FUEL)[200] > 1.5 * errors(FUEL).min()
    assert errors(shuffled)[200] < 1.05 * errors(shuffled).min()


def test_nearby_ks_are_almost_as_good():
    assert errors(FUEL).loc[15:40].max() < 1.04 * errors(FUEL).min()


def test_the_largest_k_is_the_baseline_and_neither_wrong_choice():
    assert np.allclose(curve(len(FUEL)), FUEL.mean())
    for other in float(knn.vote(FUEL.astype(str))[0][0]), (FUEL.min() + FUEL.max()) / 2:
        assert abs(other - FUEL.mean()) > 1


def test_some_errors_are_much_larger_than_their_mean():
    missed_by = np.abs(curve(25, queries=TEST.features.to_numpy()) - TEST.labels)
    assert missed_by.max() > 3 * missed_by.mean()


def test_the_prediction_is_flat_where_the_neighbours_stay_the_same():
    heaviest, lightest = WEIGHTS.max(), WEIGHTS.min()
    for k in 1, 25, 100:
        assert np.ptp(curve(k, queries=[[heaviest], [4 * heaviest]])) < 1e-9
        assert np.ptp(curve(k, queries=[[lightest], [0]])) < 1e-9
    with_truck = knn.KNNRegressor(25).fit([*WEIGHTS, [9000]], [*FUEL, 60])
    assert with_truck.predict([9000]) > with_truck.predict([heaviest]) + 1
