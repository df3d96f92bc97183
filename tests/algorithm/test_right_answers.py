"""Values worked by hand or published, and faults that people report in other kNN code."""

import numpy as np
import pandas as pd
import pytest

import knn_helpers as knn

MOVIES = knn.load_movies()


def by_core(query, features, labels, k, **metric):
    return knn.classify(query, features, labels, k, **metric)[0][0]


def by_model(query, features, labels, k, **metric):
    (label,) = knn.KNNClassifier(k, **metric).fit(features, labels).predict(query).tolist()
    return label


both_ways = pytest.mark.parametrize("predict", [by_core, by_model])


def test_the_film_with_18_fights_and_90_kisses():
    distances = knn.distances([18, 90], MOVIES.features)
    assert distances.round(2).tolist() == [20.52, 18.87, 19.24, 115.28, 114.69, 118.93]
    assert knn.nearest(distances, 6).tolist() == [1, 2, 0, 4, 3, 5]
    assert knn.classify([18, 90], MOVIES.features, MOVIES.labels, 3) == [("Romance", 3)]


@both_ways
def test_the_film_that_changes_genre(predict):
    assert knn.nearest(knn.distances([49, 46], MOVIES.features), 6).tolist() == [2, 4, 3, 5, 1, 0]
    genres = [predict([49, 46], MOVIES.features, MOVIES.labels, k) for k in range(1, 7)]
    assert genres == ["Romance", "Romance", "Action", "Action", "Action", "Romance"]


@pytest.mark.parametrize("name", ["datingTestSet2", "datingTestSet", "datingTestSet2_crlf"])
def test_the_books_new_person(public, name, capsys):
    data = knn.load_dating(public / f"{name}.txt")
    model = knn.KNNClassifier(3, scale="max").fit(data.features, data.labels)
    assert model.kneighbors([30000, 10, 1.3])[1].tolist() == [[19, 292, 720]]
    assert dict(zip(model.classes_, model.predict_proba([30000, 10, 1.3])[0]))["large doses"] == 1
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("held, errors", [(100, [24, 5, 5, 5]), (500, [108, 34, 34, 32])])
def test_the_books_error_counts(public, held, errors):
    data = knn.load_dating(public / "datingTestSet2.txt")
    test, train = data.take(range(held)), data.take(range(held, 1000))
    models = [knn.KNNClassifier(3, scale=scale) for scale in (None, "minmax", "max", "zscore")]
    guesses = [model.fit(train.features, train.labels).predict(test.features) for model in models]
    assert [(guess != test.labels).sum() for guess in guesses] == errors


def mean_score(data, scale):
    model = knn.KNNClassifier(3, scale=scale)
    splits = (data.split(seed=seed) for seed in range(60))
    return np.mean([model.fit(a.features, a.labels).score(b.features, b.labels) for a, b in splits])


@pytest.mark.parametrize("load, expected", [(knn.load_iris, [96, 95]), (knn.load_wine, [72, 96])])
def test_typical_scores(load, expected):
    scores = [100 * mean_score(load(), scale) for scale in (None, "minmax")]
    assert scores == pytest.approx(expected, abs=2)


def test_typical_scores_on_the_books_file(public):
    data = knn.load_dating(public / "datingTestSet2.txt")
    assert [mean_score(data, None), mean_score(data, "minmax")] == pytest.approx(
        [0.79, 0.95], abs=0.02
    )
    train, test = data.split()
    scaled = knn.fit_scaler(train.features).transform(train.features)
    careless = knn.KNNClassifier(3).fit(scaled, train.labels)
    assert careless.score(test.features, test.labels) == pytest.approx(0.35, abs=0.02)


@both_ways
@pytest.mark.parametrize("metric", ["euclidean", "chebyshev"])
def test_php_mls_example(predict, metric):
    rows = [(1, 3), (1, 4), (2, 4), (3, 1), (4, 1), (4, 2)]
    queries = [(3, 2), (5, 1), (4, 3), (4, -5), (2, 3), (1, 2), (1, 5), (3, 10)]
    answers = [predict(query, rows, list("aaabbb"), 3, metric=metric) for query in queries]
    assert answers == list("bbbbaaaa")


@pytest.mark.parametrize(
    "metric, p, expected",
    [
        ("euclidean", None, 6.7082039),
        ("manhattan", None, 11),
        ("chebyshev", None, 5),
        ("minkowski", 3, 5.819),
        ("minkowski", 5, 5.300),
        ("minkowski", 5000, 5),  # 5 ** 5000 does not fit in a float
    ],
)
def test_each_metric(metric, p, expected):
    assert knn.distances([6, 10, 3], [[2, 5, 5]], metric, p) == pytest.approx([expected], abs=5e-4)


@both_ways
def test_large_values_keep_their_small_differences(predict):
    assert predict([1e9 + 0.9], [[1e9], [1e9 + 1]], ["a", "b"], 1) == "b"
    assert knn.distances([1e9 + 0.9], [[1e9 + 1]]) == pytest.approx([0.1], abs=1e-6)


def test_small_integer_types_do_not_wrap_round():
    rows, query = np.array([[16], [3]], np.uint8), np.array([0], np.uint8)
    assert knn.distances(query, rows).tolist() == [16, 3]
    assert knn.KNNClassifier(2).fit(rows, [0, 1]).kneighbors(query)[0].tolist() == [[3, 16]]


@both_ways
@pytest.mark.parametrize("labels", [["z", "m"], ["m", "z"], [9, 1], [True, False], [1, "one"]])
def test_a_tied_vote_goes_to_the_nearest_whatever_it_is_called(predict, labels):
    winner = predict([0], [[1], [5]], labels, 2)
    assert winner == labels[0] and type(winner) is type(labels[0])


@pytest.mark.filterwarnings("error")
def test_an_exact_match_votes_alone():
    model = knn.KNNClassifier(3, weights="distance").fit([(0, 0), (1, 0), (0, 1)], [1, 0, 0])
    assert model.predict((0, 0)).tolist() == [1]
    assert model.predict_proba((0, 0)).tolist() == [[0, 1]]


@both_ways
@pytest.mark.parametrize(
    "kind", [dict, pd.Series, lambda row: pd.DataFrame([row]), lambda row: [row]]
)
def test_a_query_is_matched_by_name(predict, kind):
    assert (
        predict(kind({"kisses": 90, "fights": 18}), MOVIES.features, MOVIES.labels, 3) == "Romance"
    )


@both_ways
@pytest.mark.parametrize("index", [[6, 5, 4, 3, 2, 1], [0, 10, 20, 30, 40, 50]])
def test_labels_are_used_by_position(predict, index):
    labels = MOVIES.labels.set_axis(index)
    assert predict([18, 90], MOVIES.features, labels, 3) == "Romance"
    assert knn.Dataset(MOVIES.features, labels).labels[0] == "Romance"


def by_score(query, features, labels, k):
    return knn.KNNClassifier(k).fit([query] * k, ["a"] * k).score(features, labels)


every_way = pytest.mark.parametrize("use", [by_core, by_model, by_score])


@every_way
@pytest.mark.parametrize(
    "index",
    [range(6), list("abcdef"), [0, 0, 1, 1, 2, 2], pd.MultiIndex.from_product([[1, 2], [*"abc"]])],
)
def test_the_same_rows_in_another_order_are_refused(use, index):
    features, labels = MOVIES.features.set_axis(index), MOVIES.labels.set_axis(index)
    with pytest.raises(ValueError, match="different order"):
        use([18, 90], features.iloc[::-1], labels, 3)
    assert use([18, 90], features.iloc[::-1], labels.iloc[::-1], 3) in ("Romance", 0)


@every_way
@pytest.mark.parametrize("kind", [pd.Series, list, lambda widths: [1, *widths[1:]]])
def test_measurements_are_refused_as_labels(use, kind):
    features = knn.load_iris().features
    with pytest.raises(ValueError, match="measurements, not classes.* 22 different .* 0.2"):
        use([1, 2, 3], features.iloc[:, :3], kind(features.iloc[:, 3]), 3)


@both_ways
@pytest.mark.parametrize("labels", [np.arange(11) / 2, np.arange(50.0)], ids=["stars", "whole"])
def test_a_few_fractions_or_many_whole_numbers_are_classes(predict, labels):
    assert predict([3], np.arange(len(labels))[:, None], labels, 1) == labels[3]


@both_ways
@pytest.mark.parametrize("k", [0, 2.5, 7, -1, True, "3"])
def test_a_bad_k_is_refused(predict, k):
    with pytest.raises(ValueError, match=f"k = {k!r} .* from 1 to .*number of training rows"):
        predict([18, 90], MOVIES.features, MOVIES.labels, k)


def test_too_large_a_k_is_refused_by_fit_with_the_limit():
    with pytest.raises(ValueError, match="k = 7 .* to 6"):
        knn.KNNClassifier(7).fit(MOVIES.features, MOVIES.labels)


@both_ways
@pytest.mark.parametrize(
    "value, words",
    [
        (np.nan, "missing"),
        (None, "missing"),
        (np.inf, "infinity"),
        ("4", "text '4'"),
        (1e200, "large"),
    ],
)
def test_a_bad_value_is_refused_with_its_place(predict, value, words):
    rows = [[1, 2], [3, value]]
    with pytest.raises(ValueError, match=f"features, row 1, column 1 .*{words}"):
        predict([0, 0], rows, ["a", "b"], 1)
    with pytest.raises(ValueError, match=f"row 1, column 'y' .*{words}"):
        predict([0, 0], pd.DataFrame(rows, columns=["x", "y"]), ["a", "b"], 1)
    with pytest.raises(ValueError, match=f"query, row 0, column 1 .*{words}"):
        predict([0, value], [[1, 2]], ["a"], 1)


@both_ways
@pytest.mark.parametrize(
    "query, features, labels, words",
    [
        ([0], [[1], [2]], ["a", None], "label in row 1 .* missing"),
        ([0], [[1], [2]], ["a", np.nan], "label in row 1 .* missing"),
        ([0, 0], [[1], [2]], ["a", "b"], "query has length 2, but .* length 1"),
        ([0], [[1], [2]], ["a"], "2 rows but 1 labels"),
        ([0], [], [], "no rows"),
        ([], [[1]], ["a"], "no rows or no values"),
        ([0], [1, 2], ["a", "b"], "must be a table"),
        ([0, 0], [[1, 2], [3]], ["a", "b"], "Row 1 of the features has length 1"),
        ({"fights": 1, "hugs": 2}, MOVIES.features, MOVIES.labels, "hugs.*kisses"),
        ({"x": 1}, [[1]], ["a"], "has the columns"),
        ([0, 0], pd.DataFrame([[1, 2]], columns=["x", "x"]), ["a"], "both called 'x'"),
    ],
)
def test_bad_shapes_and_labels_are_refused(predict, query, features, labels, words):
    with pytest.raises(ValueError, match=words):
        predict(query, features, labels, 1)


@pytest.mark.parametrize(
    "settings, words",
    [
        ({"metric": "cosine"}, "'cosine' is unknown.*manhattan"),
        ({"p": 3}, "only goes with metric='minkowski'"),
        ({"metric": "minkowski"}, "needs a p"),
        ({"metric": "minkowski", "p": 0.5}, "needs a p of 1 or more"),
        ({"weights": "rank"}, "'rank' is unknown"),
        ({"scale": True}, "True is unknown"),
    ],
)
def test_bad_settings_are_refused_at_once(settings, words):
    with pytest.raises(ValueError, match=words):
        knn.KNNClassifier(**settings)


def test_a_model_must_be_fitted_with_its_current_settings():
    model = knn.KNNClassifier()
    with pytest.raises(ValueError, match="no training rows yet"):
        model.predict([18, 90])
    model.fit(MOVIES.features, MOVIES.labels).k = 1
    with pytest.raises(ValueError, match="settings have changed"):
        model.predict([18, 90])


def test_editing_the_training_table_leaves_a_fitted_model_alone():
    rows = np.array([[0.0], [9.0]])
    model = knn.KNNClassifier(1).fit(rows, ["low", "high"])
    rows[0] = 100
    assert model.predict([1]).tolist() == ["low"]


@pytest.mark.parametrize("scale", ["minmax", "max", "zscore"])
@pytest.mark.parametrize("size", [1, -1e-30, 1e30])
def test_a_column_that_differs_only_by_rounding_is_not_stretched(scale, size):
    rows = [[0, 0.3 * size], [9, 0.3 * size * (1 + 4e-16)], [10, 0.3 * size]]
    assert rows[0][1] != rows[1][1]
    scaled = knn.fit_scaler(rows, scale).transform([*rows, [5, 7 * size]])
    assert len(set(scaled[:, 1])) == 1


def test_a_small_but_real_range_is_stretched():
    microseconds = [[1.7e15], [1.7e15 + 5], [1.7e15 + 10]]
    assert knn.fit_scaler(microseconds).transform(microseconds).tolist() == [[0], [0.5], [1]]


@pytest.mark.filterwarnings("error")
def test_a_query_that_scaling_would_blow_up_is_refused():
    model = knn.KNNClassifier(1, scale="minmax").fit([[0], [1e-300]], ["a", "b"])
    with pytest.raises(ValueError, match="Row 1 of the query .* cannot be scaled"):
        model.predict([[0], [1e50]])
