"""The explorer and the pictures for a label that is a number."""

import numpy as np
import pytest
from matplotlib.figure import Figure
from sklearn.neighbors import KNeighborsRegressor

import knn_helpers as knn
from knn_helpers import explorers, plots

RENTS = knn.Dataset(
    {"floor": [3, 1, 2, 2, 1], "size": [20.3, 31.1, 47.9, 60.2, 95.7]},
    [400, 500, 900, 800, 1500],
    regression=True,
)


def new_axes():
    return Figure().add_subplot()


def test_the_sentence_names_the_labels_that_are_averaged():
    sentences = explorers.prediction_curve(RENTS, query=50).frames().sentences
    assert sentences[1].startswith("With k = 1 and size = 50, the prediction is 900:")
    assert sentences[3].endswith("is 733: the mean of 3 labels (900, 800, 500).")
    assert "is 820:" in sentences[5]


@pytest.mark.parametrize("k", range(1, 6))
def test_the_picture_shows_scikit_learns_neighbours_and_predictions(k):
    (panel,) = explorers.prediction_curve(RENTS, query=50)._scene.panels
    to_data = panel.backdrop.to_data
    _, (neighbours, line, mean), _ = [layer.shapes for layer in panel.layers if layer.is_shown(k)]
    sizes = RENTS.features[["size"]].to_numpy()
    peer = KNeighborsRegressor(k).fit(sizes, RENTS.labels)
    rows = peer.kneighbors([[50]])[1][0]
    marked = to_data(neighbours.points)
    assert np.allclose(marked, np.column_stack([sizes[rows], RENTS.labels[rows]]))
    assert np.allclose(to_data(mean.points), [[50, *peer.predict([[50]])]])
    corners = to_data(line.lines[0])
    assert np.allclose(
        corners[:, 1], peer.predict(corners[:, :1] + 1e-7), atol=1e-6
    ) or np.allclose(corners[:, 1], peer.predict(corners[:, :1] - 1e-7), atol=1e-6)
    assert corners[0, 0] < sizes.min() and corners[-1, 0] > sizes.max()


def test_exactly_k_rows_are_marked_at_every_k():
    sizes = np.arange(35.0)[:, None]
    data = knn.Dataset(sizes, sizes[:, 0], regression=True)
    (panel,) = explorers.prediction_curve(data, query=0)._scene.panels
    for k in range(1, 36):
        _, *layers, _ = [layer for layer in panel.layers if layer.is_shown(k)]
        marked = np.vstack([layer.shapes[0].points for layer in layers])
        assert np.allclose(panel.backdrop.to_data(marked)[:, 0], range(k))


def test_the_pointer_moves_the_query():
    explorer = explorers.prediction_curve(RENTS, query=50)
    _, across = explorer.place_of("query", 90)
    explorer._follow_pointer(across, 0.5, False)
    assert "size = 90, the prediction is 1500" in explorer.caption


def test_a_large_table_is_sampled_and_says_so():
    values = np.random.default_rng(0).normal(size=(1000, 2))
    data = knn.Dataset(values[:, :1], values[:, 1], regression=True)
    assert "400 of the 1,000 rows" in explorers.prediction_curve(data).caption


def test_a_feature_that_never_changes_is_drawn():
    data = knn.Dataset({"size": [5, 5, 5]}, [1, 2, 6], regression=True)
    assert "prediction is 3:" in explorers.prediction_curve(data, k=3).caption


@pytest.mark.parametrize("x, column", [(None, "size"), ("floor", "floor")])
def test_scatter_puts_the_label_up(x, column):
    plots.scatter(RENTS, x, ax=(ax := new_axes()))
    drawn = {tuple(point) for line in ax.lines for point in line.get_xydata()}
    assert drawn == set(zip(RENTS.features[column], RENTS.labels))
    assert (ax.get_xlabel(), ax.get_ylabel()) == (column, "label")


def test_predicted_goes_up_and_true_across():
    plots.predicted_against_true([1, 5], [2, 9], ax := new_axes())
    drawn = sorted(line.get_xydata().tolist() for line in ax.lines)
    assert drawn == [[[1, 1], [9, 9]], [[1, 2], [5, 9]]]


def test_an_error_curve_starts_at_zero_and_shows_the_baseline():
    plots.error_curve({3: 20, 1: 30}, ax=(ax := new_axes()), chosen=3, baseline=50)
    assert [line.get_ydata().tolist() for line in ax.lines] == [[30, 20], [50, 50], [20]]
    assert ax.get_ylim() == pytest.approx((0, 55))


@pytest.mark.parametrize(
    "use, words",
    [
        (lambda: explorers.prediction_curve(knn.load_iris()), "labels are classes"),
        (lambda: explorers.prediction_curve(RENTS, query=[1, 2]), "one number"),
        (lambda: explorers.prediction_curve(RENTS, x="rooms"), "no feature called"),
        (lambda: explorers.decision_map(knn.load_cars()), "number to predict"),
        (lambda: explorers.neighbours(RENTS), "number to predict"),
        (lambda: explorers.choose_k(RENTS), "number to predict"),
        (lambda: explorers.split_luck(RENTS), "number to predict"),
        (lambda: plots.scatter(RENTS, "size", "floor"), "just one feature"),
        (lambda: plots.predicted_against_true([1, 2], [1]), "2 true labels but 1"),
    ],
)
def test_refusals(use, words):
    with pytest.raises(ValueError, match=words):
        use()
