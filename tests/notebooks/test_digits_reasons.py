"""Each reason that the extra on digits gives, tried: take the cause away, and see the effect go."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_digits
from sklearn.model_selection import GridSearchCV, cross_val_score, train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

import knn_helpers as knn
from knn_helpers.explorers import strokes
from tests.digit_strokes import drawn

FEATURES, LABELS = load_digits(return_X_y=True)
TRAIN, TEST = knn.Dataset(FEATURES, LABELS).split()
KNOWN, KNOWN_LABELS = TRAIN.features.to_numpy(), TRAIN.labels.to_numpy()
QUERIES, TRUTH = TEST.features.to_numpy(), TEST.labels.to_numpy()


def score(queries, known=KNOWN, truth=TRUTH, k=3, scale=None):
    return knn.KNNClassifier(k, scale=scale).fit(known, KNOWN_LABELS).score(queries, truth)


def moved(rows, step=1):
    return np.pad(rows.reshape(-1, 8, 8), [(0, 0), (0, 0), (step, 0)])[:, :, :8].reshape(-1, 64)


def test_the_digits_need_no_scaler():
    assert score(QUERIES, scale="minmax") == pytest.approx(score(QUERIES), abs=0.01)


def test_shuffling_changes_no_distance_while_each_pixel_meets_the_same_pixel():
    order = np.random.default_rng(0).permutation(64)
    for query in QUERIES[:20]:
        after = knn.distances(query[order], KNOWN[:, order])
        assert np.array_equal(after, knn.distances(query, KNOWN))
    assert score(QUERIES[:, order]) < 0.2


def test_moved_ink_lies_on_white_and_the_distance_to_its_own_digit_grows():
    def on_white(rows):
        usual = np.array([np.median(KNOWN[digit == KNOWN_LABELS], axis=0) for digit in TRUTH])
        return rows[usual <= 2].sum() / rows.sum()

    def to_own_digit(rows):
        pairs = zip(rows, TRUTH)
        return np.array(
            [knn.distances(row, KNOWN[own == KNOWN_LABELS]).min() for row, own in pairs]
        )

    assert on_white(moved(QUERIES)) > 0.2 > 0.1 > on_white(QUERIES)
    assert (to_own_digit(moved(QUERIES)) > to_own_digit(QUERIES)).mean() > 0.95


def test_a_move_does_no_harm_if_the_training_pictures_move_too():
    assert score(moved(QUERIES)) < 0.65 and score(moved(QUERIES), moved(KNOWN)) > 0.98


@pytest.mark.parametrize("step", [1, 2])
def test_a_larger_k_does_not_repair_a_move(step):
    first, *larger = (score(moved(QUERIES, step), k=k) for k in (3, 7, 11, 15))
    assert max(larger) < first + 0.02


def test_the_new_neighbours_have_ink_in_the_same_places_whatever_their_labels():
    shared = []
    for query, digit in zip(moved(QUERIES, 2), TRUTH):
        (row,) = knn.nearest(knn.distances(query, KNOWN), 1)
        if KNOWN_LABELS[row] != digit:
            overlap = np.minimum(query, KNOWN).sum(axis=1)
            shared.append(overlap[row] > overlap[digit == KNOWN_LABELS].mean())
    assert len(shared) > 200 and np.mean(shared) > 0.9


def test_a_drawing_must_be_prepared_like_the_training_pictures(monkeypatch):
    def read(style):
        digits, drawings = zip(*drawn(style))
        return score(np.array([strokes.as_pixels(each) for each in drawings]), truth=digits)

    for style, name, without in [
        ("slanted", "_upright", lambda points: points),
        ("off-centre", "_centred", lambda points: points * 32 / 220),
        ("plain", "INKED_DOTS", 60),
    ]:
        prepared = read(style)
        with monkeypatch.context() as patch:
            patch.setattr(strokes, name, without)
            assert read(style) < prepared - 0.1, name


def test_new_writers_are_harder_and_a_style_that_was_seen_is_read():
    """The table keeps each writer's pictures together, so unshuffled folds hold new writers."""
    model, order = KNeighborsClassifier(3), np.random.default_rng(0).permutation(len(LABELS))
    mixed = cross_val_score(model, FEATURES[order], LABELS[order]).mean()
    assert 1 - cross_val_score(model, FEATURES, LABELS).mean() > 2 * (1 - mixed)

    digits, drawings = zip(*drawn("plain", 8))
    rows, digits = np.array([strokes.as_pixels(each) for each in drawings]), np.array(digits)
    seen, new = slice(len(rows) // 2), slice(len(rows) // 2, None)
    model.fit(np.vstack([KNOWN, rows[seen]]), np.append(KNOWN_LABELS, digits[seen]))
    assert model.score(rows[new], digits[new]) > 0.95 > score(rows[new], truth=digits[new])


def test_scikit_learn_holds_back_other_rows():
    _, theirs = train_test_split(range(len(LABELS)), test_size=0.2, stratify=LABELS, random_state=0)
    assert set(theirs) != set(TEST.labels.index)


def test_a_search_fits_its_best_pipeline_to_all_the_training_rows_and_no_others():
    steps = make_pipeline(MinMaxScaler(), KNeighborsClassifier())
    search = GridSearchCV(steps, {"kneighborsclassifier__n_neighbors": [1, 99]}, cv=2)
    search.fit(KNOWN, KNOWN_LABELS).predict(QUERIES + 100)
    scaler, classifier = search.best_estimator_
    assert scaler.data_max_.tolist() == KNOWN.max(axis=0).tolist()
    assert (classifier.n_neighbors, classifier.n_samples_fit_) == (1, len(KNOWN))


@pytest.mark.parametrize("column, words", [("beach", "string to float"), ("mass g", "NaN")])
def test_the_classifier_takes_neither_words_nor_missing_values(column, words):
    birds = pd.read_csv(knn.data_path("example_birds.csv"))
    with pytest.raises(ValueError, match=words):
        KNeighborsClassifier().fit(birds[[column]], birds["species"])
