"""The digit explorer, and the pictures of digits."""

import json
import re
from collections import Counter

import numpy as np
import pytest
from matplotlib.figure import Figure
from sklearn.datasets import load_digits

import knn_helpers as knn
from knn_helpers import explorers, plots
from knn_helpers.explorers.strokes import as_pixels
from tests.digit_strokes import DRAWINGS, STYLES, drawn

TRAIN, TEST = knn.Dataset(*load_digits(return_X_y=True)).split()
KNOWN, LABELS = TRAIN.features.to_numpy(), TRAIN.labels.to_numpy()


def draw_on(explorer, strokes):
    explorer._messages.value = json.dumps({"strokes": [line.tolist() for line in strokes]})


@pytest.mark.parametrize("style", STYLES)
def test_drawings_are_mostly_read_rightly(style):
    digits, drawings = zip(*drawn(style))
    model = knn.KNNClassifier(3).fit(KNOWN, LABELS)
    score = model.score(np.array([as_pixels(strokes) for strokes in drawings]), digits)
    assert score >= 0.7


def test_size_place_and_the_speed_of_the_hand_make_no_difference():
    for _, strokes in DRAWINGS:
        slow = [np.repeat(line, range(1, len(line) + 1), axis=0) for line in strokes]
        for same in [8 * line + 64 for line in strokes], slow:
            assert np.abs(as_pixels(same) - as_pixels(strokes)).sum() <= 4


@pytest.mark.parametrize(
    "strokes", [[[[5, 5]]], [[[5, 5], [5, 5]]], [[[0, 5], [90, 5]]], [[[0, 0]], [[9, 9]]]]
)
@pytest.mark.filterwarnings("error")
def test_a_tap_or_a_flat_line_still_makes_a_picture(strokes):
    pixels = as_pixels([np.array(line) for line in strokes])
    assert pixels.shape == (64,) and pixels.min() >= 0 and pixels.max() <= 16
    assert pixels.sum() == pytest.approx(KNOWN.sum(axis=1).mean(), rel=0.1)


@pytest.mark.parametrize("picture, right, down", [(0, 0, 0), (3, 2, 0), (7, -1, 1), (49, 0, -2)])
def test_every_vote_agrees_with_a_plain_loop(picture, right, down):
    row = TEST.features.to_numpy()[picture]
    query = [
        row[8 * (y - down) + x - right] if 0 <= y - down < 8 and 0 <= x - right < 8 else 0
        for y in range(8)
        for x in range(8)
    ]
    squares = ((KNOWN - query) ** 2).sum(axis=1)
    near = sorted(range(len(KNOWN)), key=squares.__getitem__)[:15]
    frames = explorers.digits(TRAIN, TEST).frames(picture=picture, right=right, down=down)
    shown = re.findall(r">(\d) \((\d+)\)<", frames.html)
    assert shown == [(str(LABELS[n]), f"{squares[n] ** 0.5:.0f}") for n in near]
    for k, sentence in frames.sentences.items():
        votes = Counter(LABELS[near[:k]].tolist()).most_common(4)
        assert ", ".join(f"{count} for “{label}”" for label, count in votes) in sentence
        assert f"label “{TEST.labels.iloc[picture]}”" in sentence
        assert ("moved" in sentence) == bool(right or down)


def test_a_drawing_stays_until_it_is_cleared_or_a_test_picture_is_asked_for():
    explorer, (_, zero) = explorers.digits(TRAIN, TEST), DRAWINGS[0]
    explorer.controls["right"].value = 2
    draw_on(explorer, zero)
    explorer.controls["k"].value = 5
    assert explorer.caption.startswith("Your drawing") and "5 for “0”" in explorer.caption
    draw_on(explorer, [])
    assert explorer.caption.startswith("Test picture 0")
    draw_on(explorer, zero)
    explorer.controls["picture"].value = 1
    assert explorer.caption.startswith("Test picture 1")


def test_each_picture_stands_under_its_own_title():
    ax = Figure().add_subplot()
    plots.digits(KNOWN[:7], list("abcdefg"), ax)
    for row, title, image, text in zip(KNOWN, "abcdefg", ax.images, ax.texts):
        left, right, _, top = image.get_extent()
        assert image.get_array().ravel().tolist() == row.tolist() and text.get_text() == title
        assert text.get_position() == pytest.approx(((left + right) / 2, top), abs=1)
    assert len(ax.images) == 7


@pytest.mark.parametrize(
    "show, words",
    [
        (lambda: plots.digits(KNOWN[:2], [1]), "one title for each row"),
        (lambda: plots.digits(KNOWN, LABELS), "from 1 to 50"),
        (lambda: plots.digits(16 * KNOWN[:1], [1]), "from 0 to 16"),
        (lambda: explorers.digits(*knn.load_iris().split()), "row of 64 numbers"),
    ],
)
def test_other_tables_are_refused(show, words):
    with pytest.raises(ValueError, match=words):
        show()
