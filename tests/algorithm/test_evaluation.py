"""Scalers, splits, scores and cross-validation."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn import metrics, preprocessing
from sklearn.impute import SimpleImputer
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

import knn_helpers as knn
from knn_helpers import plots

WINE = knn.load_wine()
SHUFFLED = WINE.features.sample(frac=1, random_state=0)
SCALERS = {
    "minmax": preprocessing.MinMaxScaler,
    "max": preprocessing.MaxAbsScaler,
    "zscore": preprocessing.StandardScaler,
}


@pytest.mark.parametrize("scale", SCALERS)
def test_scalers_are_scikit_learns(scale):
    train, queries = np.random.default_rng(0).normal(size=(2, 30, 4))
    expected = SCALERS[scale]().fit(train).transform(3 * queries)
    np.testing.assert_allclose(knn.fit_scaler(train, scale).transform(3 * queries), expected)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("scale", SCALERS)
@pytest.mark.parametrize("constant", [0, 0.1])
def test_a_constant_column_adds_nothing_to_a_distance(scale, constant):
    with_it = knn.KNNClassifier(scale=scale).fit(
        [[1, constant], [2, constant], [5, constant]], [0, 0, 1]
    )
    without = knn.KNNClassifier(scale=scale).fit([[1], [2], [5]], [0, 0, 1])
    np.testing.assert_array_equal(with_it.kneighbors([4, 1e12]), without.kneighbors([4]))


@given(
    st.lists(st.integers(2, 30), min_size=1, max_size=5), st.floats(0.05, 0.5), st.integers(0, 99)
)
def test_a_stratified_split_is_fair_and_loses_nothing(sizes, share, seed):
    labels = np.repeat(range(len(sizes)), sizes)
    data = knn.Dataset(np.arange(len(labels))[:, None], labels)
    train, test = data.split(share, seed)
    assert sorted([*train.features[0], *test.features[0]]) == list(range(len(labels)))
    assert len(test) == min(max(1, round(share * len(labels))), len(labels) - len(sizes))
    for part in train, test:
        assert part.labels.tolist() == labels[part.features[0].astype(int)].tolist()
    fair = np.array(sizes) * len(test) / len(labels)
    assert np.abs(np.bincount(test.labels, minlength=len(sizes)) - fair).max() < 2
    assert train.labels.nunique() == len(sizes)


def test_a_split_follows_its_seed_and_not_the_class_names():
    def rows(data, seed):
        return data.split(seed=seed)[1].labels.index.tolist()

    renamed = knn.Dataset(WINE.features, WINE.labels.map({"A": "z", "B": "y", "C": "x"}))
    assert rows(WINE, 1) == rows(renamed, 1) != rows(WINE, 2)
    assert knn.load_iris().split(30)[1].labels.value_counts().tolist() == [10, 10, 10]


def test_a_class_of_one_row_stays_in_training_and_says_so(capsys):
    train, test = knn.Dataset([[row] for row in range(9)], [*"aaaabbbb", "rare"]).split(0.5)
    assert "rare" in train.labels.tolist() and "rare" not in test.labels.tolist()
    assert '"rare"' in train.notes[0] and capsys.readouterr().out == train.notes[0] + "\n"


@pytest.mark.parametrize("scale", [None, *SCALERS])
@pytest.mark.parametrize("folds", [5, 40])
def test_cross_validation_is_scikit_learns(scale, folds):
    data = WINE.split(40)[1]
    cv = LeaveOneOut() if folds == 40 else PredefinedSplit(knn.fold_numbers(data.labels, folds, 3))
    ours = knn.cross_validate(
        data.features, data.labels, [7, 1], folds, 3, scale, weights="distance"
    )
    assert ours.index.tolist() == [7, 1]
    for k in 7, 1:
        scaler = SCALERS[scale]() if scale else None
        pipeline = make_pipeline(scaler, KNeighborsClassifier(k, weights="distance"))
        scores = cross_val_score(pipeline, data.features.to_numpy(), data.labels.to_numpy(), cv=cv)
        assert ours.loc[k].tolist() == pytest.approx([scores.mean(), scores.std()])


@settings(max_examples=50)
@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=4, max_size=15))
def test_leave_one_out_is_a_loop_over_core_with_ties(rows):
    features, labels = np.array(rows).T
    ours = knn.cross_validate(features[:, None], labels, [1, 2, 3], folds=len(rows))
    for k in 1, 2, 3:
        right = [
            knn.classify([x], np.delete(features, row)[:, None], np.delete(labels, row), k)[0][0]
            == y
            for row, (x, y) in enumerate(rows)
        ]
        assert ours["mean"][k] == pytest.approx(np.mean(right))


def test_gaps_are_filled_from_the_other_folds_as_scikit_learn_does():
    holed = WINE.features.mask(np.random.default_rng(0).random(WINE.features.shape) < 0.4)
    ours = knn.cross_validate(holed, WINE.labels, 1, scale="minmax", fill=True)
    steps = SimpleImputer(strategy="median"), SCALERS["minmax"](), KNeighborsClassifier(1)
    cv = PredefinedSplit(knn.fold_numbers(WINE.labels))
    scores = cross_val_score(make_pipeline(*steps), holed, WINE.labels.to_numpy(), cv=cv)
    assert ours.loc[1].tolist() == pytest.approx([scores.mean(), scores.std()])


def test_compare_settings_finds_that_wine_needs_scaling():
    scale, k, score = knn.compare_settings(WINE.features, WINE.labels).iloc[0]
    means = knn.cross_validate(WINE.features, WINE.labels, range(1, 26), scale="minmax")["mean"]
    assert scale == "minmax" and score == pytest.approx(means.max()) == means[k]


def test_scores_are_scikit_learns():
    truth, predicted = np.random.default_rng(0).choice(["c", "a", "b"], (2, 50))
    predicted[0] = "d"
    assert knn.accuracy(truth, predicted) == metrics.accuracy_score(truth, predicted)
    matrix = knn.confusion_matrix(truth, predicted)
    assert matrix.to_numpy().tolist() == metrics.confusion_matrix(truth, predicted).tolist()
    assert matrix.index.tolist() == matrix.columns.tolist() == list("abcd")


@pytest.mark.parametrize("right, rows", [(28, 30), (0, 7), (7, 7), (1, 1), (5000, 9000)])
def test_the_interval_is_scipys(right, rows):
    expected = binomtest(right, rows).proportion_ci(method="wilson")
    assert knn.accuracy_interval(np.int64(right), rows) == pytest.approx(tuple(expected))


@pytest.mark.parametrize("seed", range(3))
def test_equal_means_are_equal_so_the_smallest_k_wins(seed):
    train, _ = knn.load_iris().split(seed=seed)
    features, labels = train.features.to_numpy(), train.labels.to_numpy()
    fold_of_row = knn.fold_numbers(labels, 7)
    exact = dict.fromkeys(range(1, 16), 0)
    for k, fold in product(exact, range(7)):
        held = fold_of_row == fold
        predicted = knn.KNNClassifier(k).fit(features[~held], labels[~held]).predict(features[held])
        exact[k] += Fraction(int(sum(predicted == labels[held])), 7 * len(predicted))
    means = knn.cross_validate(features, labels, exact, folds=7)["mean"]
    assert means.tolist() == [float(mean) for mean in exact.values()]
    assert means.idxmax() == max(exact, key=exact.get)


@pytest.mark.parametrize("nothing", [[], slice(0), WINE.labels != WINE.labels])
def test_taking_no_rows_gives_a_usable_table(nothing):
    none = WINE.take(nothing).select("alcohol", "proline")
    assert len(none) == 0 and none.features.columns.tolist() == ["alcohol", "proline"]
    assert "0 rows" in none._repr_html_()
    plots.scatter(WINE.select("alcohol", "proline"), ringed=none)


def test_rows_and_features_may_come_alone_or_in_a_list():
    assert WINE.take(3).labels.index.tolist() == [3]
    assert WINE.take([-1, 0]).labels.index.tolist() == [177, 0]
    for names in ["proline", "alcohol"], ("proline", "alcohol"), WINE.features.columns[[-1, 0]]:
        assert WINE.select(names).features.equals(WINE.features[["proline", "alcohol"]])


@pytest.mark.parametrize(
    "call, words",
    [
        (lambda: knn.Dataset(SHUFFLED, WINE.labels), "different order"),
        (lambda: knn.cross_validate(SHUFFLED, WINE.labels, 3), "different order"),
        (lambda: knn.cross_validate(SHUFFLED, WINE.labels, 3, fill=True), "different order"),
        (lambda: knn.compare_settings(SHUFFLED, WINE.labels), "different order"),
        (lambda: knn.accuracy(WINE.labels, WINE.labels[::-1]), "different order"),
        (lambda: WINE.split(groups=SHUFFLED["hue"]), "different order"),
        (lambda: knn.Dataset(WINE.features, WINE.features["hue"]), "measurements"),
        (lambda: knn.cross_validate(WINE.features, WINE.features["hue"], 3), "measurements"),
        (lambda: knn.cross_validate([[1], [np.nan], [3]], [0, 1, 1], 1, 3), "missing value"),
        (lambda: WINE.split(groups="hue"), "each of the 178 rows"),
        (lambda: WINE.split(groups=WINE.labels), "no class has a second group"),
        (lambda: WINE.take([999]), "no row at position 999.*178 rows"),
        (lambda: WINE.take([0.5]), "whole numbers"),
        (lambda: WINE.take([True, False]), "178 rows but 2 True or False"),
        (lambda: WINE.take([]).split(), "this table has 0"),
        (lambda: WINE.select([]), "at least one feature"),
        (lambda: WINE.select(["alcohol"], "hue"), "no feature called"),
        (lambda: knn.accuracy_interval(0.93, 30), "two counts"),
        (lambda: knn.accuracy_interval(30, 28), "two counts"),
        (lambda: WINE.split(1.0), "test_size = 1.0"),
        (lambda: WINE.split(178), "from 1 to 177"),
        (lambda: WINE.split(seed=None), "seed = None"),
        (lambda: WINE.select("colour"), "no feature called 'colour'.*alcohol"),
        (lambda: knn.Dataset([[1], [2]], ["a", "b"]).split(), "label of its own"),
        (lambda: knn.cross_validate(WINE.features, WINE.labels, [3], folds=1), "folds = 1"),
        (
            lambda: knn.cross_validate(WINE.features, WINE.labels, range(1, 10**12)),
            "k = 143 .* 142",
        ),
        (lambda: knn.cross_validate(WINE.features, WINE.labels, []), "no k"),
        (lambda: knn.accuracy([1, 2], [1]), "2 true labels but 1 predictions"),
        (lambda: knn.accuracy([1, 2], ["1", "2"]), "can never match"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(ValueError, match=words):
        call()
