"""Predicting a number, against values worked by hand, plain loops and scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.base import is_regressor
from sklearn.dummy import DummyRegressor
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

import knn_helpers as knn

pytestmark = pytest.mark.filterwarnings("error")

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(240, 3)) * [1, 10, 100]
y = X[:, 0] + X[:, 1] / 5 + RANDOM.normal(size=240)
each_weighting = pytest.mark.parametrize("weights", ["uniform", "distance"])


@each_weighting
@pytest.mark.parametrize("metric, p", [("euclidean", None), ("manhattan", None), ("minkowski", 3)])
def test_it_is_scikit_learns_without_ties(metric, p, weights):
    ours = knn.KNNRegressor(7, metric, p, weights, "minmax").fit(X[:150], y[:150])
    peer = KNeighborsRegressor(7, metric=metric, p=p or 2, weights=weights, algorithm="kd_tree")
    theirs = make_pipeline(MinMaxScaler(), peer).fit(X[:150], y[:150])
    assert ours.predict(X) == pytest.approx(theirs.predict(X))
    for worth in None, np.arange(240) % 4:
        assert ours.score(X, y, worth) == pytest.approx(theirs.score(X, y, sample_weight=worth))


@each_weighting
def test_one_search_predicts_exactly_for_every_smaller_k(weights):
    rows = X.round(-1)  # with ties and exact matches
    each_k = knn.KNNRegressor(6, weights=weights).fit(rows, y).predictions_for_each_k(rows)
    for k, predicted in enumerate(each_k, 1):
        model = knn.KNNRegressor(k, weights=weights).fit(rows, y)
        assert predicted.tolist() == model.predict(rows).tolist()


def test_values_worked_by_hand():
    assert knn.KNNRegressor(1).fit([[1], [3]], [10, 30]).predict([2]) == [10]  # the earlier row
    model = knn.KNNRegressor(3, weights="distance").fit([[0], [0], [3]], [10, 20, 60])
    assert model.predict([[0], [2]]).tolist() == [15, (5 + 10 + 60) / 2]
    small = np.array([200, 250], np.uint8)
    assert knn.KNNRegressor(2).fit([[0], [1]], small).predict([0]) == [225]
    assert knn.mean_absolute_error(small, small[::-1]) == 50
    huge = knn.KNNRegressor(2, "manhattan", weights="distance").fit([[0], [2e-290]], [1e99, 3e99])
    assert huge.predict([1e-290]) == pytest.approx([2e99])


def test_editing_the_labels_does_not_change_a_fitted_model():
    labels = np.array([1.0, 2.0])
    model = knn.KNNRegressor(1).fit([[0], [1]], labels)
    labels[:] = 0
    assert model.predict([1]) == [2]


def test_grid_search_gives_what_it_gives_for_its_own():
    def means(model, k):
        search = GridSearchCV(make_pipeline(MinMaxScaler(), model), {k: [1, 4, 9]}, cv=3)
        return search.fit(X, y).cv_results_["mean_test_score"]

    assert is_regressor(knn.KNNRegressor())
    theirs = means(KNeighborsRegressor(), "kneighborsregressor__n_neighbors")
    assert means(knn.KNNRegressor(), "knnregressor__k") == pytest.approx(theirs)


def test_the_scores_are_scikit_learns():
    assert knn.mean_absolute_error(y, y[::-1]) == metrics.mean_absolute_error(y, y[::-1])
    guesses = DummyRegressor().fit(X[:99], y[:99]).predict(X[99:])
    wanted = metrics.mean_absolute_error(y[99:], guesses)
    assert knn.baseline_error(y[:99], y[99:]) == pytest.approx(wanted)
    model = knn.KNNRegressor(1).fit([[0], [1]], [5, 5])
    assert [model.score([[0], [1]], [same] * 2) for same in (5, 6)] == [1, 0]


@each_weighting
@pytest.mark.parametrize(
    "folds, scale, grouped, fill",
    [
        (5, "minmax", False, False),
        (4, "minmax", True, True),
        (24, None, False, False),
        (24, None, True, False),
    ],
)
def test_cross_validation_is_scikit_learns(folds, scale, grouped, fill, weights):
    table, labels, groups = X[:24].copy(), y[:24], np.arange(24) // 3 if grouped else None
    if fill:
        table[::5, 1] = np.nan
    ours = knn.cross_validate(
        table,
        labels,
        [5, 2],
        folds,
        1,
        scale,
        weights=weights,
        groups=groups,
        fill=fill,
        regression=True,
    )
    assert ours.columns.tolist() == ["error", "std"]
    split = PredefinedSplit(knn.fold_numbers(labels, folds, 1, groups, stratify=False))
    for k in 5, 2:
        steps = SimpleImputer(strategy="median"), MinMaxScaler() if scale else None
        peer = make_pipeline(*steps, KNeighborsRegressor(k, weights=weights))
        errors = -cross_val_score(peer, table, labels, cv=split, scoring="neg_mean_absolute_error")
        assert ours.loc[k].tolist() == pytest.approx([errors.mean(), errors.std()])


def test_folds_and_splits_do_not_depend_on_the_numbers(capsys):
    parts = [knn.Dataset(X, labels, regression=True).split() for labels in (y, y.round())]
    (train, test), (_, other) = parts
    assert test.labels.index.tolist() == other.labels.index.tolist()
    assert sorted([*train.labels, *test.labels]) == sorted(y)
    assert repr(test.select(0)) == "Dataset: 48 rows, 1 feature, a number to predict"
    folds = [knn.fold_numbers(labels, stratify=False).tolist() for labels in (y, y.round())]
    assert folds[0] == folds[1] and np.bincount(folds[0]).tolist() == [48] * 5
    assert capsys.readouterr().out == ""


def test_duplicates_stay_together_and_cannot_make_noise_look_learnable(capsys):
    rows = np.r_[:240, :100]
    table, noise = X[rows], np.random.default_rng(1).normal(size=240)[rows]
    train, test = knn.Dataset(table, noise, regression=True).split()
    assert set(train.labels).isdisjoint(test.labels)
    assert "100 of the 340 rows repeat" in capsys.readouterr().out
    scores = knn.cross_validate(table, noise, 1, regression=True)
    assert scores["error"][1] > knn.baseline_error(noise, noise)


@pytest.mark.parametrize("decimals", [0, 3])
def test_equal_answers_by_chance_are_not_called_duplicates(decimals):
    random = np.random.default_rng(2)
    answers = random.integers(1, 6, (500, 3))
    labels = (answers.sum(axis=1) + random.normal(size=500)).round(decimals)
    assert knn.Dataset(answers, labels, regression=True).split()[0].notes == []


@pytest.mark.parametrize(
    "labels, message",
    [
        ([1, "2", 3], "row 1 .* holds the text '2'"),
        ([1, 2, np.inf], "row 2 .* holds infinity"),
        ([1, None, 3], "label in row 1 .* is missing"),
        ([1, 2], "3 rows but 2 labels"),
        (pd.Series([1, 2, 3], [2, 1, 0]), "different order"),
    ],
)
def test_bad_labels_are_refused_everywhere(labels, message):
    table = pd.DataFrame({"size": [1, 2, 3]})
    for use in (
        lambda: knn.KNNRegressor(1).fit(table, labels),
        lambda: knn.Dataset(table, labels, regression=True),
        lambda: knn.cross_validate(table, labels, 1, 3, regression=True),
    ):
        with pytest.raises(ValueError, match=message):
            use()


def test_the_classifier_sends_measurements_here():
    with pytest.raises(ValueError, match="use KNNRegressor"):
        knn.KNNClassifier().fit(X, y)
