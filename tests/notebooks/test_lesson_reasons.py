"""Each reason in the lessons and the guide, tried: take the cause away, and the effect goes."""

import itertools

import numpy as np
import pytest
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

import knn_helpers as knn


def arrays(data):
    return data.features.to_numpy(), data.labels.to_numpy()


FILMS, GENRES = arrays(knn.load_movies())
PEOPLE, RATINGS = arrays(knn.load_dating())
TRAIN, TEST = knn.load_iris().split()
FLOWERS, SPECIES = arrays(TRAIN)
WINES, GRAPES = arrays(knn.load_wine().select("alcalinity_of_ash", "flavanoids").split()[0])
RANDOM = np.random.default_rng


def genre(query, k, genres=GENRES):
    return knn.classify(query, FILMS, genres, k)[0][0]


def helen(people, k=3, scale=None):
    return knn.KNNClassifier(k, scale=scale).fit(people[:800], RATINGS[:800])


def dating_score(people, k=3, scale=None):
    return helen(people, k, scale).score(people[800:], RATINGS[800:])


def means(features, labels, ks=range(1, 26), **settings):
    return knn.cross_validate(features, labels, ks, **settings)["mean"]


# Lesson 1


def test_k_matters_between_the_groups_and_not_inside_one():
    assert {genre([3, 100], k) for k in range(1, 6)} == {"Romance"}
    assert {genre([49, 46], k) for k in range(1, 6)} == {"Romance", "Action"}


def test_one_wrong_label_misleads_only_k_of_one():
    mislabelled = np.where(np.arange(6) == 1, "Action", GENRES)
    assert [genre([18, 90], k, mislabelled) for k in (1, 3)] == ["Action", "Romance"]


def test_when_everybody_votes_the_count_is_the_same_everywhere():
    for query in RANDOM(0).uniform(0, 110, (20, 2)):
        assert dict(knn.classify(query, FILMS, GENRES, 6)) == {"Romance": 3, "Action": 3}


def test_only_chebyshev_changes_the_nearest_film():
    metrics = [("manhattan", None), ("euclidean", None), ("minkowski", 4), ("chebyshev", None)]
    nearest = [knn.distances([35, 70], FILMS, *metric).argmin() for metric in metrics]
    assert nearest == [2, 2, 2, 1]
    assert np.abs(FILMS[1:3] - [35, 70]).max(axis=1).tolist() == [33, 34]


# Lesson 2


def test_gaming_pulls_the_classes_apart_and_ice_cream_does_not():
    alone, gaming, ice_cream = (
        dating_score(PEOPLE[:, columns], 15, "minmax") for columns in ([0], [0, 1], [0, 2])
    )
    assert gaming > alone + 0.1 and abs(ice_cream - alone) < 0.03


def test_one_column_of_noise_does_no_harm():
    assert dating_score(PEOPLE, scale="minmax") == dating_score(PEOPLE[:, :2], scale="minmax")


def test_unscaled_it_listens_to_miles_alone():
    predicted = helen(PEOPLE).predict(PEOPLE[800:])
    assert predicted.tolist() == helen(PEOPLE[:, :1]).predict(PEOPLE[800:, :1]).tolist()
    mistake = PEOPLE[800:][predicted != RATINGS[800:]][0]
    neighbours = PEOPLE[knn.nearest(knn.distances(mistake, PEOPLE[:800]), 3)]
    miles, gaming, _ = np.abs(neighbours - mistake).T
    assert miles.max() < 200 and (gaming > 5).tolist() == [False, True, True]


def test_the_unit_decides_until_we_scale():
    scores = {unit: dating_score(PEOPLE / [unit, 1, 1]) for unit in (10, 1e3, 1e5)}
    assert scores[1e3] > 0.97 and max(scores[10], scores[1e5]) < 0.9
    assert len({dating_score(PEOPLE / [unit, 1, 1], scale="minmax") for unit in scores}) == 1


def test_dividing_by_the_maximum_needs_features_that_start_at_zero():
    assert PEOPLE[:800].min(axis=0).tolist() == [0, 0, 0]
    like_years = PEOPLE + [0, 1980, 0]
    assert dating_score(like_years, scale="max") < 0.9 < dating_score(like_years, scale="minmax")


@pytest.mark.parametrize("scale, stripes", [(None, True), ("minmax", False)])
@pytest.mark.parametrize("k", [1, 3, 25])
def test_stripes_are_ranges_of_miles_whatever_k(k, scale, stripes):
    grid = list(itertools.product(np.linspace(0, 85_000, 100), np.linspace(0, 19, 10)))
    regions = helen(PEOPLE[:, :2], k, scale).predict(grid).reshape(100, 10)
    assert ((regions == regions[:, :1]).all(axis=1).mean() > 0.9) == stripes
    assert (dating_score(PEOPLE[:, :2], k, scale) < 0.86) == stripes


def test_a_larger_k_gives_fewer_stripes():
    across = np.column_stack([np.linspace(0, 85_000, 2000), np.full(2000, 8)])
    maps = [helen(PEOPLE[:, :2], k).predict(across) for k in (1, 3, 25)]
    borders = [np.sum(labels[1:] != labels[:-1]) for labels in maps]
    assert borders[0] > borders[1] > borders[2]


def test_k_of_two_draws_the_map_of_k_of_one():
    one, two = (helen(PEOPLE, k, "minmax").predict(PEOPLE * 0.9) for k in (1, 2))
    assert one.tolist() == two.tolist()


def test_the_new_persons_sliders():
    model = helen(PEOPLE, scale="minmax")
    eating = [[30_000, 10, litres] for litres in np.linspace(0, 1.7, 18)]
    assert set(model.predict(eating)) == {"large doses"}
    assert len(np.unique(model.kneighbors(eating)[1])) > 10
    assert model.predict([30_000, 0, 1.3]) == "did not like"
    in_between = [helen(PEOPLE, k, "minmax").predict([21_000, 5, 1])[0] for k in range(3, 26)]
    assert in_between[0] == "large doses" and set(in_between[1:]) == {"small doses"}


def test_it_is_unrelated_columns_that_hurt_and_that_even_out_the_distances():
    def scored(extra):
        wider = np.hstack([PEOPLE, extra])
        scaled = knn.fit_scaler(wider).transform(wider)
        distances = knn.distances(scaled[0], scaled[1:])
        return dating_score(wider, scale="minmax"), distances.min() / distances.max()

    noisy, repeated = scored(RANDOM(0).random((1000, 100))), scored(np.tile(PEOPLE[:, :2], 50))
    assert noisy[0] < 0.5 and noisy[1] > 0.5
    assert repeated[0] > 0.95 and repeated[1] < 0.1


# Lesson 3


def test_the_terrible_score_comes_from_the_order_of_the_file():
    features, labels = arrays(knn.load_iris())
    for order, low, high in (np.arange(150), 0, 0), (RANDOM(0).permutation(150), 0.9, 1):
        model = knn.KNNClassifier(1).fit(features[order[:100]], labels[order[:100]])
        assert low <= model.score(features[order[100:]], labels[order[100:]]) <= high


def test_one_extreme_row_changes_the_scaling_of_every_row():
    scaler = knn.fit_scaler(np.vstack([PEOPLE[:800], [1000, 5000, 1]]))
    assert dating_score(scaler.transform(PEOPLE)) < dating_score(PEOPLE, scale="minmax") - 0.1


@pytest.mark.parametrize("seed", range(3))
def test_duplicates_flatter_only_when_they_are_on_both_sides(seed):
    labels = RANDOM(seed).permutation(SPECIES)
    repeated = np.repeat(range(120), 3)
    apart = RANDOM(seed).permutation(repeated)
    model = knn.KNNClassifier(1).fit(FLOWERS[apart[72:]], labels[apart[72:]])
    assert model.score(FLOWERS[apart[:72]], labels[apart[:72]]) > 0.85
    train, test = knn.Dataset(FLOWERS[repeated], labels[repeated]).split(seed=seed)
    assert knn.KNNClassifier(1).fit(*arrays(train)).score(*arrays(test)) < 0.6


def test_the_widest_feature_does_no_harm_only_while_it_is_a_useful_one():
    alone = [means(FLOWERS[:, [column]], SPECIES).max() for column in range(4)]
    widest = [means(FLOWERS * (1 + 99 * np.eye(4)[column]), SPECIES).max() for column in range(4)]
    assert min(alone[2:]) > 0.93 and max(alone[:2]) < 0.8
    assert min(widest[2:]) > 0.95 and max(widest[:2]) < 0.92


def test_a_split_is_luckier_with_fewer_rows_and_its_mistakes_lie_where_species_touch():
    scores, wrong = {0.1: [], 0.5: []}, set()
    for share, seed in itertools.product(scores, range(20)):
        kept, held = TRAIN.split(share, seed)
        right = knn.KNNClassifier(3, scale="minmax").fit(*arrays(kept)).predict(held.features)
        scores[share].append(np.mean(right == held.labels))
        wrong |= set(held.features["petal_length"][right != held.labels])
    assert np.std(scores[0.1]) > 1.5 * np.std(scores[0.5])
    assert min(wrong) >= 4.4 and max(wrong) <= 5.8


def test_the_rule_picks_five_and_other_folds_pick_another_k_that_does_as_well():
    curves = [means(FLOWERS, SPECIES, seed=seed, scale="minmax") for seed in range(6)]
    assert curves[0].idxmax() == 5 and np.isclose(curves[0], 0.975).sum() == 4
    assert round(120 * (curves[0].max() - curves[0].min())) == 3
    assert len({curve.idxmax() for curve in curves}) > 1
    assert all(curves[0][curve.idxmax()] >= 0.95 for curve in curves)


def test_over_and_underfitting_on_wine_owe_nothing_to_our_rule_for_ties():
    folds = PredefinedSplit(knn.fold_numbers(GRAPES))
    for k, ours in means(WINES, GRAPES, [1, 42, 80, 113], scale="minmax").items():
        peer = make_pipeline(MinMaxScaler(), KNeighborsClassifier(k))
        assert cross_val_score(peer, WINES, GRAPES, cv=folds).mean() == pytest.approx(
            ours, abs=0.03
        )
    assert means(WINES, GRAPES, range(1, 114), scale="minmax").idxmax() == 42


def test_at_the_largest_k_the_largest_class_wins_whichever_it_is():
    fewer_b = np.flatnonzero((GRAPES != "B") | (np.arange(len(GRAPES)) % 2 == 0))
    for rows, largest in (np.arange(len(GRAPES)), "B"), (fewer_b, "A"):
        voters = rows[knn.fold_numbers(GRAPES[rows]) != 0]
        model = knn.KNNClassifier(len(voters), scale="minmax").fit(WINES[voters], GRAPES[voters])
        assert set(model.predict(WINES)) == {largest}
    low, high = WINES.min(axis=0), WINES.max(axis=0)
    page = low + (high - low) * RANDOM(0).uniform(-0.05, 1.05, (2000, 2))
    regions = knn.KNNClassifier(113, scale="minmax").fit(WINES, GRAPES).predict(page)
    assert np.mean(regions == "B") > 0.99


def test_b_covers_the_map_later_than_the_curves_fall_because_the_map_has_more_wines():
    def first_k_at_which_b_wins_most(voters):
        model = knn.KNNClassifier(113, scale="minmax").fit(WINES[voters], GRAPES[voters])
        winners = model.classes_[model.winners_for_each_k(WINES)]
        return 60 + np.argmax(np.mean(winners[59:] == "B", axis=1) > 0.55)

    curve = means(WINES, GRAPES, range(42, 114), scale="minmax")
    fallen = (curve < 0.7).idxmax()
    assert first_k_at_which_b_wins_most(np.arange(len(WINES))) > fallen + 10
    assert abs(first_k_at_which_b_wins_most(knn.fold_numbers(GRAPES) != 0) - fallen) <= 5


def test_weighted_votes_help_a_large_k_and_recall_only_exact_rows():
    equal, weighted = (
        means(WINES, GRAPES, [1, 5, 113], scale="minmax", weights=weights)
        for weights in ("uniform", "distance")
    )
    assert (weighted - equal)[113] > 0.3 and (weighted - equal)[[1, 5]].abs().max() < 0.05
    model = knn.KNNClassifier(113, weights="distance", scale="minmax").fit(WINES, GRAPES)
    assert model.score(WINES, GRAPES) == 1 and model.score(WINES + 0.2, GRAPES) < 0.9


def test_a_test_score_falls_on_either_side_of_the_best_mean():
    differences = []
    for seed in range(20):
        train, test = knn.load_iris().split(seed=seed)
        curve = means(*arrays(train), scale="minmax")
        model = knn.KNNClassifier(curve.idxmax(), scale="minmax").fit(*arrays(train))
        differences.append(model.score(*arrays(test)) - curve.max())
    assert differences[0] < -0.04  # the lesson's split
    assert sum(difference > 0.01 for difference in differences) >= 3
    assert sum(difference < -0.03 for difference in differences) >= 3


def test_about_nineteen_intervals_in_twenty_hold_the_true_accuracy():
    truths = RANDOM(0).uniform(0.5, 1, 2000)
    intervals = [knn.accuracy_interval(right, 30) for right in RANDOM(1).binomial(30, truths)]
    held = [low <= truth <= high for truth, (low, high) in zip(truths, intervals)]
    assert np.mean(held) == pytest.approx(0.95, abs=0.015)


# The guide


def test_with_three_classes_only_k_of_one_never_ties():
    def can_tie(k):
        ballots = itertools.combinations_with_replacement("abc", k)
        counts = ([count for _, count in knn.vote(ballot)] for ballot in ballots)
        return any(count[1:2] == count[:1] for count in counts)

    assert [k for k in range(1, 10) if not can_tie(k)] == [1]


def test_the_training_score_would_pick_k_of_one():
    for features, labels in (FLOWERS, SPECIES), (WINES, GRAPES), (PEOPLE, RATINGS):
        assert knn.KNNClassifier(1).fit(features, labels).score(features, labels) == 1


def test_grams_decide_against_metres():
    bodies = RANDOM(0).normal([1.7, 70_000], [0.1, 10_000], (200, 2))
    both, weight = (knn.nearest(knn.distances(t[0], t), 5) for t in (bodies, bodies[:, 1:]))
    assert both.tolist() == weight.tolist()
