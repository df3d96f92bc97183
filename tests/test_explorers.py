"""Pictures and explorers, on the lessons' tables and on awkward ones."""

import gc
import io
import itertools

import ipywidgets
import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image

import knn_helpers as knn
from knn_helpers import explorers, plots
from knn_helpers.explorers import regions
from knn_helpers.plots import fonts
from knn_helpers.plots.style import COLOURS

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")
KINDS = [explorers.neighbours, explorers.decision_map, explorers.split_luck, explorers.choose_k]
ODD_LABELS = ["<b>x</b>", "$5-$10", "_other", r"$\nosuchsymbol$"]


def table(rows, width, labels):
    features = np.random.default_rng(0).normal(size=(rows, width))
    return knn.Dataset(features, np.resize(labels, rows))


TABLES = {
    "movies": knn.load_movies(),
    "dating": knn.load_dating(),
    "iris": knn.load_iris(),
    "one feature": table(12, 1, ["a", "b"]),
    "60 features, 30 classes": table(200, 60, range(30)),
    "a class of one row": table(12, 2, [*"aaaaaabbbbbc"]),
    "all equal": knn.Dataset(np.ones((9, 2)), [*"aaabbbccc"]),
    "one class": table(3, 3, ["a"]),
    "odd names": knn.Dataset(
        table(20, 4, [0]).features.set_axis(ODD_LABELS, axis=1), ODD_LABELS * 5
    ),
}


def ends(control):
    if isinstance(control, ipywidgets.Dropdown):
        return [control.options[0][1], control.options[-1][1]]
    return [False, True] if isinstance(control, ipywidgets.Checkbox) else [control.min, control.max]


def pixels(explorer):
    return np.asarray(explorer.image())


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("kind", KINDS)
def test_every_explorer_draws_at_both_ends_of_every_control(kind, name):
    options = {"metric": "euclidean"} if kind is explorers.neighbours else {}
    explorer = kind(TABLES[name], **options)
    size = pixels(explorer).shape
    for end, control in itertools.product([1, 0], explorer.controls.values()):
        control.value = ends(control)[end]
        assert pixels(explorer).shape == size and pixels(explorer).std() > 10
        assert f"k = {explorer.controls['k'].value}" in explorer.caption


def test_the_neighbour_caption_is_the_vote():
    explorer = explorers.neighbours(TABLES["movies"], [49, 46], k=3)
    assert "2 for Action, 1 for Romance. The prediction is Action." in explorer.caption
    explorer.controls["k"].value = 6
    assert "tied" in explorer.caption and explorer.caption.endswith("decides: Romance.")


def test_the_map_and_its_caption_are_the_classifiers(monkeypatch):
    painted = []
    real_paint = regions.paint
    monkeypatch.setattr(
        explorers.maps, "paint", lambda *args: painted.append(args) or real_paint(*args)
    )
    train, test = TABLES["dating"].select("miles", "gaming").split()
    explorer = explorers.decision_map(train, test, scale="minmax")
    explorer.controls["k"].value = 8
    model = knn.KNNClassifier(8, scale="minmax").fit(train.features, train.labels)
    assert f"right: {model.score(test.features, test.labels):.1%}" in explorer.caption
    ax, picture = painted[-1][0], explorer.image()
    for point in [5000, 16], [30000, 17], [80000, 0], [45000, 17], [-2000, 5]:
        x, y = ax.transData.transform(point)
        colour = np.array(to_rgb(COLOURS[model.classes_.tolist().index(model.predict(point)[0])]))
        seen = picture.getpixel((round(x), picture.height - round(y)))
        assert seen == pytest.approx(255 * (0.8 + 0.2 * colour), abs=1)


@pytest.mark.parametrize("scale", [None, "minmax"])
def test_the_circle_is_round(scale, monkeypatch):
    outlines = []
    draw = explorers.near_view.Polygon.draw

    def record(self, renderer):
        outlines.append(self.get_transform().transform(self.get_xy()))
        draw(self, renderer)

    monkeypatch.setattr(explorers.near_view.Polygon, "draw", record)
    explorers.neighbours(TABLES["iris"].select("sepal_width", "petal_length"), k=15, scale=scale)
    width, height = np.ptp(outlines[-1], axis=0)
    assert width == pytest.approx(height, rel=0.01)


def test_running_a_cell_fifty_times_leaks_no_figures():
    def figures():
        gc.collect()
        return sum(type(thing) is Figure for thing in gc.get_objects())

    before, made = figures(), []
    for _ in range(50):
        made.append(explorers.neighbours(TABLES["movies"]))
        plots.bars({"a": 1}, "count")
    assert figures() <= before + explorers.explorer.MOST_AWAKE
    assert "Run its cell again" in made[0].caption and "vote" in made[-1].caption


def test_odd_labels_appear_as_typed():
    data = TABLES["odd names"]
    matrix = knn.confusion_matrix(data.labels, data.labels)
    for draw in lambda ax: plots.scatter(data, ax=ax), lambda ax: plots.confusion(matrix, ax):
        figure = Figure()
        draw(figure.add_subplot())
        figure.savefig(io.BytesIO())
        plain = {text.get_text() for text in figure.findobj(Text) if not text.get_parse_math()}
        assert set(ODD_LABELS) <= plain
    for markup in data._repr_html_(), matrix._repr_html_():
        assert "<b>" not in markup and "&lt;b&gt;x" in markup and "$5" not in markup


def test_chinese_gets_a_font_or_one_line_of_advice(monkeypatch, capsys):
    data = knn.Dataset({"密度": [1, 2, 3, 4]}, ["是", "否"] * 2)
    installed = len(fonts.fonts_for("密度是否")) > 1
    assert installed or "Noto Sans CJK" in capsys.readouterr().out
    monkeypatch.setattr(fonts.font_manager, "findSystemFonts", list)
    fonts._fonts_with.cache_clear()
    fonts._say_how_to_get_a_font.cache_clear()
    plots.scatter(data, ax=Figure().add_subplot())
    explorers.neighbours(data)
    fonts._fonts_with.cache_clear()
    assert capsys.readouterr().out.count("Noto Sans CJK") == 1


@pytest.mark.parametrize("classes", range(4, 40, 3))
def test_a_legend_of_any_height_fits(classes):
    data = table(3 * classes, 2, [f"a long name for class {number}" for number in range(classes)])
    explorer = explorers.decision_map(data)
    assert explorer.image().size == Image.open(io.BytesIO(explorer.layer.value)).size
