"""Every claim in an exercise's own words, tried: take the cause away, and see the effect go."""

from collections import Counter
from itertools import product

import numpy as np
import pytest

import knn_helpers as knn
from knn_helpers.exercises import EXERCISES
from knn_helpers.exercises.lessons import dating, movies

pytestmark = pytest.mark.slow
MOVIES = knn.load_movies()
DATES, RATINGS = knn.load_dating().features.to_numpy(), knn.load_dating().labels.to_numpy()
IRIS, _ = knn.load_iris().split()
FLOWERS, SPECIES = IRIS.features.to_numpy(), IRIS.labels.to_numpy()


def helens_score(features, scale="minmax", rows=800):
    model = knn.KNNClassifier(3, scale=scale).fit(features[:rows], RATINGS[:rows])
    return model.score(features[800:], RATINGS[800:])


def flowers_score(features, scale=None):
    return knn.cross_validate(features, SPECIES, range(1, 26), scale=scale)["mean"].mean()


def shares(features):
    squares = ((features[:, None] - features) ** 2).sum(axis=(0, 1))
    return squares / squares.sum()


def test_argsort_choices_are_what_they_are_said_to_be():
    values = np.array([50, 70, 20])
    ranks, largest_first = values.argsort().argsort(), (-values).argsort()
    listed = [ranks, np.sort(values), values.argsort(), largest_first]
    assert list(EXERCISES["argsort"].choices) == [f"`{each.tolist()}`" for each in listed]


def test_nearest_keeps_the_earlier_of_equal_rows():
    assert movies.nearest(np.arange(300) % 2, 150).tolist() == list(range(0, 300, 2))


def test_one_row_one_vote():
    rows, genres = [[1], [40], [50]], ["Romance", "Action", "Action"]
    assert knn.classify([0], rows, genres, 3) == [("Action", 2), ("Romance", 1)]
    assert knn.KNNClassifier(3, weights="distance").fit(rows, genres).predict([0]) == ["Romance"]


def test_the_border_is_where_two_films_are_equally_far():
    for fights in range(-50, 300):
        far = knn.distances([fights, 46], MOVIES.features)
        action_is_nearer = far[MOVIES.labels == "Action"].min() < far[:3].min()
        winner = knn.classify([fights, 46], MOVIES.features, MOVIES.labels, 1)[0][0]
        assert (winner == "Action") == action_is_nearer == (fights >= EXERCISES["border"].find())


def test_renaming_changes_only_tied_votes_and_never_ours():
    for votes in product(["Action", "Romance"], repeat=4):
        renamed = [vote.replace("Action", "Thriller") for vote in votes]
        before, after = (max(sorted(each), key=each.count) for each in (votes, renamed))
        assert ((before, after) == ("Action", "Romance")) == (votes.count("Action") == 2)
        assert knn.vote(votes)[0][0].replace("Action", "Thriller") == knn.vote(renamed)[0][0]


def test_the_broken_manhattan_cancels():
    query, rows = np.zeros(2), np.array([[3, -3], [3, 3]])
    assert movies.broken_manhattan(query, rows).tolist() == [0, 6]


def test_a_row_among_its_own_voters_finds_itself():
    model = knn.KNNClassifier(1).fit(DATES, RATINGS)
    far, rows = model.kneighbors(DATES[800:])
    assert not far.any() and rows.ravel().tolist() == list(range(800, 1000))


def test_a_value_above_one():
    train = DATES[:800]
    scaler, flyer = knn.fit_scaler(train), train.max(axis=0) * [1.17, 0.5, 0.5]
    scaled, query = scaler.transform(train), scaler.transform(flyer)
    assert scaled.max() == 1 and query[0, 0] == pytest.approx(1.17, abs=0.01)
    assert (knn.distances(query.clip(0, 1), scaled) < knn.distances(query, scaled)).all()
    again = knn.fit_scaler(np.vstack([train, flyer])).transform(train)
    assert not np.allclose(knn.distances(again[0], again), knn.distances(scaled[0], scaled))


def test_ice_cream_says_nothing():
    best, *others = (helens_score(DATES[:, pair]) for pair in ([0, 1], [0, 2], [1, 2]))
    assert best == helens_score(DATES) and best > max(others) + 0.1
    assert helens_score(DATES[:, [2]]) < 0.4


def test_an_unscaled_query_meets_those_who_fly_most():
    train, queries = DATES[:800], DATES[800:]
    scaled = knn.fit_scaler(train).transform(train)
    top_flyers = set(np.argsort(-train[:, 0])[:3])
    met = [set(knn.nearest(knn.distances(query, scaled), 3)) == top_flyers for query in queries]
    assert np.mean(met) > 0.95
    for predict, low, high in (
        (dating.broken_predict_scaled, 48, 50),
        (dating.predict_scaled, 0, 25),
    ):
        said = Counter(predict(query, train, RATINGS[:800], 3) for query in queries[:50])
        assert low <= max(said.values()) <= high


@pytest.mark.parametrize("k", [3, 5, 7])
def test_an_odd_k_ties_with_three_classes_but_not_two(k):
    def tied(votes):
        counts = sorted(Counter(votes).values())
        return counts.count(counts[-1]) > 1

    assert any(map(tied, product("abc", repeat=k))) and not any(map(tied, product("ab", repeat=k)))


def test_two_useless_features_lower_accuracy_by_changing_the_neighbours():
    for seed in range(5):
        noise = np.random.default_rng(seed).random((1000, 2))
        assert helens_score(np.hstack([DATES, noise])) < helens_score(DATES)
    assert helens_score(np.hstack([DATES, 0 * noise])) == helens_score(DATES)


def test_random_labels_are_remembered_but_not_predicted():
    luck = np.random.default_rng(0)
    flowers, labels = luck.random((2000, 4)), luck.integers(3, size=2000)
    model = knn.KNNClassifier(1).fit(flowers[:1000], labels[:1000])
    assert model.score(flowers[:1000], labels[:1000]) == 1
    assert model.score(flowers[1000:], labels[1000:]) == pytest.approx(1 / 3, abs=0.04)


def test_petal_length_counts_most_and_happens_to_be_good():
    assert shares(FLOWERS)[2] == pytest.approx(2 / 3, abs=0.02)
    assert np.ptp(FLOWERS, axis=0).max() < 3 * np.ptp(FLOWERS, axis=0).min()
    assert flowers_score(FLOWERS, "minmax") <= flowers_score(FLOWERS)
    alone = [flowers_score(FLOWERS[:, [column]]) for column in range(4)]
    assert alone[2] > 0.95 and alone[2] >= sorted(alone)[-2]


def test_scaling_does_help_when_a_poor_feature_counts_that_much():
    stretched = FLOWERS * [1, 7, 1, 1]
    assert shares(stretched)[1] == pytest.approx(2 / 3, abs=0.02)
    assert flowers_score(stretched) < flowers_score(stretched, "minmax") - 0.03


def test_scaling_helps_helen_with_as_few_rows_as_the_flowers_have():
    assert helens_score(DATES, rows=120) > helens_score(DATES, None, rows=120) + 0.1


def test_the_unlucky_seed_holds_back_flowers_from_where_two_species_meet():
    model, scores = knn.KNNClassifier(3, scale="minmax"), []
    for seed in range(20):
        kept, held = IRIS.split(0.2, seed)
        scores.append(model.fit(kept.features, kept.labels).score(held.features, held.labels))
    assert scores.count(min(scores)) == 1
    kept, held = IRIS.split(0.2, EXERCISES["unlucky_seed"].find())
    model.fit(kept.features, kept.labels)
    missed = held.take(model.predict(held.features) != held.labels)
    assert set(missed.labels) == {"versicolor", "virginica"}
    assert missed.features["petal_length"].between(4.7, 5.2).all()
    # They are hard with any training set, and this one does well on other flowers.
    for row in missed.labels.index:
        rest = IRIS.take(IRIS.labels.index != row)
        other = knn.KNNClassifier(3, scale="minmax").fit(rest.features, rest.labels)
        assert other.predict(missed.features.loc[[row]])[0] != missed.labels[row]
    _, test = knn.load_iris().split()
    assert model.score(test.features, test.labels) >= 28 / 30


def test_the_largest_k_is_the_baseline():
    luck = np.random.default_rng(0)
    rows, labels = np.arange(100.0)[:, None], np.repeat(["large", "small"], [60, 40])
    queries = luck.uniform(-50, 150, (200, 1))
    assert set(knn.KNNClassifier(100).fit(rows, labels).predict(queries)) == {"large"}
    labels[20] = "small"  # one odd row
    assert [knn.classify([20], rows, labels, k)[0][0] for k in (1, 3)] == ["small", "large"]


def test_the_best_k_on_a_test_set_scores_less_on_new_rows():
    drops = []
    for seed in range(40):
        train, test, new = np.split(np.random.default_rng(seed).permutation(1000), [150, 180])
        model = knn.KNNClassifier(25).fit(DATES[train], RATINGS[train])
        on_test, on_new = (
            (model.classes_[model.winners_for_each_k(DATES[rows])] == RATINGS[rows]).mean(axis=1)
            for rows in (test, new[:200])
        )
        drops.append([on_test.max() - on_new[on_test.argmax()], on_test[8] - on_new[8]])
    chosen, fixed_beforehand = np.mean(drops, axis=0)
    assert chosen > 0.03 and abs(fixed_beforehand) < 0.03
    assert np.mean(np.array(drops)[:, 0] > 0) > 0.6
