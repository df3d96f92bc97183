"""Every control of every explorer, against answers that are worked out another way."""

import io
import itertools
import json
import re
import threading
from collections import Counter
from types import SimpleNamespace
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.text import Text
from sklearn.model_selection import PredefinedSplit, cross_validate
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MaxAbsScaler, MinMaxScaler, StandardScaler

import knn_helpers as knn
from knn_helpers import explorers, plots
from knn_helpers.explorers import explorer as widget
from knn_helpers.explorers.shapes import Lines, Marks, TextShape
from knn_helpers.explorers.still import still_figure, still_output
from knn_helpers.plots.style import COLOURS

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")
KINDS = [explorers.neighbours, explorers.decision_map, explorers.split_luck, explorers.choose_k]
ODD_LABELS = ["<b>x</b>", "$5-$10", "_other", r"$\nosuchsymbol$"]
POWERS = {"manhattan": 1, "euclidean": 2, "minkowski": 4, "chebyshev": np.inf}
SCALERS = {
    "none": None,
    "max": MaxAbsScaler(),
    "minmax": MinMaxScaler(),
    "zscore": StandardScaler(),
}


def table(rows, width, labels):
    features = np.random.default_rng(0).normal(size=(rows, width))
    return knn.Dataset(features, np.resize(labels, rows))


def two_classes(rows=120):
    """No equal distances, and with an odd k no tied votes, so scikit-learn must agree."""
    a, b, c, noise = np.random.default_rng(1).normal(size=(4, rows))
    labels = np.where(a + b + c + noise > 0, "yes", "no")
    return knn.Dataset({"a": a, "b": 30 * b + 200, "c": np.exp(c)}, labels)


def peer(k, scale="minmax", **settings):
    return make_pipeline(SCALERS[scale], KNeighborsClassifier(k, **settings))


MOVIES, DATA = knn.load_movies(), two_classes()
QUESTION = "How do you usually get to school in the morning? = "
TABLES = {
    "movies": MOVIES,
    "dating": knn.load_dating(),
    "one feature": table(12, 1, ["a", "b"]),
    "60 features, 40 classes": table(45, 60, range(40)),
    "a class of one row": table(12, 2, [*"aaaaaabbbbbc"]),
    "all equal": knn.Dataset(np.ones((9, 2)), [*"aaabbbccc"]),
    "one class": table(3, 3, ["a"]),
    "copies": DATA.take([*range(40)] * 3),
    "huge and tiny": knn.Dataset(table(20, 2, [0]).features * [1e90, 1e-90], [True, False] * 10),
    "survey": knn.Dataset(
        {QUESTION + "bike": [0, 1, 0, 0] * 15, QUESTION + "bus": [1, 0, 0, 0] * 15}, [*"abc"] * 20
    ),
    "odd names": knn.Dataset(
        table(20, 4, [0]).features.set_axis(ODD_LABELS, axis=1), ODD_LABELS * 5
    ),
}


def move(explorer, **values):
    for name, value in values.items():
        explorer.controls[name].value = value


def page(explorer):
    """What was sent to the browser."""
    return ElementTree.fromstring(explorer._sheet.value)


def sentence(explorer):
    k = explorer.controls["k"].value
    return "".join(page(explorer).find(f".//p[@class='knn-frame k{k}']").itertext())


def listed(explorer):
    return [["".join(cell.itertext()) for cell in row] for row in page(explorer).find(".//tbody")]


def shown(explorer, kind, panel=0):
    layers, k = explorer._scene.panels[panel].layers, explorer.controls["k"].value
    return [s for layer in layers if layer.is_shown(k) for s in layer.shapes if type(s) is kind]


def marked(explorer, marker, panel=0):
    """Where these marks are, in the units of the axes."""
    pixels = [m.points for m in shown(explorer, Marks, panel) if m.mark["marker"] == marker]
    return explorer._scene.panels[panel].backdrop.to_data(np.vstack(pixels))


def assert_same_places(found, expected):
    np.testing.assert_allclose(sorted(found.tolist()), sorted(np.asarray(expected).tolist()))


def assert_map_is(explorer, model, cells):
    """Read the SVG back, and compare its tint in the middle of some cells with the model."""
    backdrop = explorer._scene.panels[0].backdrop
    some = (np.random.default_rng(0).integers(cells, size=(300, 2)) + 0.5) / cells
    pixels, tints = backdrop.box[:2] + some * backdrop.box[2:], np.full(300, "", dtype=object)
    frame = page(explorer).find(f".//g[@class='knn-frame k{explorer.controls['k'].value}']")
    for path in frame.findall("path[@transform]"):
        loops = [re.findall(r"-?\d+", loop) for loop in path.get("d").split("M")[1:]]
        loops = [np.array(loop, dtype=int).reshape(-1, 2).cumsum(axis=0) / 10 for loop in loops]
        inside = sum(Path(loop).contains_points(pixels) for loop in loops) % 2 == 1
        tints[inside] += path.get("fill")[:7]
    predicted = model.predict(backdrop.to_data(pixels))
    assert tints.tolist() == [COLOURS[["no", "yes"].index(label)] for label in predicted]


@pytest.mark.slow
@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("kind", KINDS)
def test_every_explorer_draws_at_both_ends_of_every_control(kind, name, capsys):
    explorer = kind(TABLES[name], **({"metric": "euclidean"} if kind is KINDS[0] else {}))
    for end, control in itertools.product([-1, 0], explorer.describe_controls()):
        move(explorer, **{control.name: control.choices[end][1]})
        assert f"k = {explorer.controls['k'].value}" in explorer.caption
        assert sentence(explorer) == explorer.caption and "nan" not in explorer._sheet.value
        assert len({text for text, _ in control.choices}) == len(control.choices)
    assert sentence(explorer) == still_output(explorer._scene, 1, "still")["text/plain"]
    assert capsys.readouterr().out == ""


def test_the_neighbour_sentence_is_the_vote():
    explorer = explorers.neighbours(MOVIES, [49, 46], k=3)
    assert "2 for Action, 1 for Romance. The prediction is Action." in explorer.caption
    move(explorer, k=6)
    assert "tied" in explorer.caption and explorer.caption.endswith("decides: Romance.")


@pytest.mark.parametrize("scale", [None, "minmax"])
def test_every_control_of_neighbours(scale):
    train = DATA.split()[0]
    explorer = explorers.neighbours(train, [0, 200, 1], scale=scale, metric="euclidean")
    units = np.ptp(train.features.to_numpy(), axis=0) if scale else 1
    steps = [{"k": 7}, {"feature_0": 1.5}, {"feature_1": 170}, {"feature_2": 3}, {"k": 15}]
    for step in steps + [{"metric": value} for _, value in explorer.controls["metric"].options]:
        move(explorer, **step)
        k, *query, metric = [control.value for control in explorer.controls.values()]
        far = {
            row: np.linalg.norm((values - query) / units, POWERS[metric])
            for row, values in zip(train.features.index, train.features.to_numpy())
        }
        nearest = sorted(far, key=far.get)[:15]
        assert [int(line[0]) for line in listed(explorer)] == nearest
        assert [line[1] for line in listed(explorer)] == DATA.labels[nearest].tolist()
        distances = [float(line[-1]) for line in listed(explorer)]
        assert distances == pytest.approx([far[row] for row in nearest], abs=0.0051)
        winner, votes = Counter(DATA.labels[nearest[:k]]).most_common()[0]
        assert f"the vote is {votes} for {winner}" in sentence(explorer)
        tags = {words.text for words in shown(explorer, TextShape, panel=1) if words.text.isdigit()}
        assert tags == set(map(str, nearest[:k]))


def test_equally_far_rows_are_named_by_their_own_numbers():
    data = knn.Dataset(pd.DataFrame({"x": [1, 3, 9]}, index=[99, 7, 8]), [*"abb"])
    explorer = explorers.neighbours(data, [5], k=1)
    move(explorer, feature_0=2.0000000000000004)  # as a browser sends it
    assert "Rows 99 and 7 are equally far: row 99 votes" in explorer.caption


def test_voters_on_one_spot_are_counted():
    explorer = explorers.neighbours(TABLES["survey"], [1, 0], k=7)
    assert "7 rows" in [words.text for words in shown(explorer, TextShape, panel=1)]


@pytest.mark.parametrize("start", [49, 49.5, 0.123456789012345, -7, 30274.25])
def test_the_query_starts_on_a_step_of_its_slider(start):
    slider = explorers.neighbours(MOVIES, [start, 46]).describe_controls()[1]
    values = [value for _, value in slider.choices]
    assert slider.value == start in values and values[0] <= 1 and values[-1] >= 101


def test_pointing_puts_the_query_there():
    explorer = explorers.neighbours(MOVIES, [49, 46])
    for place, query in ([90, 20], [90, 20]), ([7.3, 99.8], [7, 100]), ([-30, 50], [0, 50]):
        (_, x), (_, y) = map(explorer.place_of, ["feature_0", "feature_1"], place)
        explorer._messages.value = json.dumps({"pointer": [x, y, False]})
        assert [explorer.controls[f"feature_{n}"].value for n in (0, 1)] == query
        np.testing.assert_allclose(marked(explorer, "*"), [query], atol=1e-9)


@pytest.mark.parametrize("scale", [None, "minmax"])
def test_the_circle_is_round_and_passes_through_the_last_voter(scale):
    explorer = explorers.neighbours(DATA.select("a", "c"), k=9, scale=scale)
    for panel in 0, 1:
        (circle,) = [lines.lines[0] for lines in shown(explorer, Lines, panel) if lines.fill]
        *_, last_voter, star = [m.points[0] for m in shown(explorer, Marks, panel)]
        radius = np.linalg.norm(last_voter - star)
        assert np.linalg.norm(circle - star, axis=1) == pytest.approx(radius)


def test_every_control_of_the_decision_map():
    train, test = DATA.split(0.3)
    explorer = explorers.decision_map(train, test, x="a", y="b")
    scales = [{"scale": scale} for scale in ["max", "minmax", "zscore", "none"]]
    for step in [{"k": 9}, *scales, {"x": "c"}, {"y": "a"}]:
        move(explorer, **step)
        k, scale, x, y = [control.value for control in explorer.controls.values()]
        model = peer(k, scale).fit(train.features[[x, y]].to_numpy(), train.labels)
        held = test.features[[x, y]].to_numpy()
        wrong = model.predict(held) != test.labels.to_numpy()
        assert f"{36 - wrong.sum()} of the 36 held-back rows are right" in sentence(explorer)
        assert_same_places(marked(explorer, "x"), held[wrong])
        assert_map_is(explorer, model, 200 if "k" in step else 100)
    explorer._messages.value = "{}"  # the browser has shown that frame, and asks for the rest
    assert len(page(explorer).findall(".//p")) == 25
    assert_map_is(explorer, model, 200)


def test_a_held_back_row_outside_the_training_rows_is_in_the_picture():
    stranger = knn.Dataset({"fights": [500], "kisses": [-300]}, ["Western"])
    explorer = explorers.decision_map(MOVIES, stranger)
    (left, top, width, height), (x, y) = (
        explorer._scene.panels[0].box,
        shown(explorer, Marks)[-1].points[0],
    )
    assert "0 of the 1" in explorer.caption and left < x < left + width and top < y < top + height


def test_every_control_of_choose_k():
    explorer = explorers.choose_k(DATA, x="a", y="b", largest_k=21)
    folds = knn.fold_numbers(DATA.labels)
    for step in {"k": 11}, {"weighted": True}, {"x": "c"}, {"y": "a"}, {"weighted": False}:
        move(explorer, **step)
        k, weighted, x, y = [control.value for control in explorer.controls.values()]
        points, labels = DATA.features[[x, y]].to_numpy(), DATA.labels.to_numpy()
        model = peer(k, weights="distance" if weighted else "uniform")
        scores = cross_validate(
            model, points, labels, cv=PredefinedSplit(folds), return_train_score=True
        )
        training, validation = scores["train_score"].mean(), scores["test_score"].mean()
        assert f"is {training:.1%} and validation accuracy is {validation:.1%}." in sentence(
            explorer
        )
        assert_map_is(explorer, model.fit(points, labels), 110)
        to_data = explorer._scene.panels[1].backdrop.to_data
        *curves, cursor = [to_data(lines.lines[0]) for lines in shown(explorer, Lines, panel=1)]
        assert_same_places(
            np.array([c[k - 1] for c in curves]).round(6),
            np.round([[k, 100 * validation], [k, 100 * training]], 6),
        )
        assert cursor[:, 0] == pytest.approx(k)


def test_every_control_of_split_luck():
    data = DATA.select("a", "b")
    explorer = explorers.split_luck(data)
    metrics = [{"metric": value} for _, value in explorer.controls["metric"].options]
    for step in [{"seed": 7}, {"share": 45}, {"k": 5}, *metrics]:
        move(explorer, **step)
        seed, share, k, metric = [control.value for control in explorer.controls.values()]
        train, test = data.split(share / 100, seed)
        model = peer(k, p=POWERS[metric]).fit(train.features, train.labels)
        right = model.predict(test.features) == test.labels.to_numpy()
        assert f"{right.sum()} of the {len(test)} validation rows are right" in sentence(explorer)
        assert_same_places(marked(explorer, "o"), test.features)
        assert_same_places(marked(explorer, "x"), test.features[~right])
        assert_same_places(marked(explorer, "D", panel=1), [[seed, 100 * right.mean()]])
    scores = []
    for seed in range(20):
        train, test = data.split(0.45, seed)
        scores.append(model.fit(train.features, train.labels).score(test.features, test.labels))
    assert f"runs from {min(scores):.1%} to {max(scores):.1%}." in sentence(explorer)
    assert marked(explorer, "o", panel=1)[:, 1] == pytest.approx(100 * np.array(scores))


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS[1:])
def test_no_row_is_scored_on_its_own_copy(kind):
    noise = table(100, 2, ["a", "b"]).take([*range(100)] * 4)
    score = re.search(r"(?:right:|validation accuracy is) ([\d.]+)%", kind(noise, k=1).caption)[1]
    assert float(score) < 80


def test_frames_for_a_page_move_no_control():
    explorer = explorers.neighbours(MOVIES, [49, 46], metric="euclidean")
    before, values = explorer.caption, {"feature_0": 20, "metric": "chebyshev"}
    frames = explorer.frames(**values)
    assert explorer.caption == before and explorer.frames().backdrops == frames.backdrops
    move(explorer, **values)
    assert frames.html == explorer._sheet.value and list(frames.sentences) == [1, 2, 3, 4, 5, 6]
    assert '[data-k="6"] .k6' in explorer.stylesheet()
    with pytest.raises(ValueError, match="'colour' is unknown"):
        explorer.frames(colour=1)


@pytest.mark.slow
def test_the_frames_stay_small():
    wine = knn.load_wine().split()[0]
    many = explorers.choose_k(wine, x="malic_acid", y="color_intensity", largest_k=113).frames()
    assert len(many.sentences) == 113 and len(many.html) < 400_000
    noise = explorers.decision_map(table(100_000, 2, range(5)))
    assert len(noise.frames().html) < 2_000_000 and "Crosses mark 200 of the" in noise.caption
    move(noise, k=25)  # a large table starts with one frame
    assert "k = 25" in sentence(noise)
    with pytest.raises(ValueError, match="up to 1,000"):
        explorers.choose_k(table(3000, 2, "a"), largest_k=2000)


@pytest.mark.parametrize("kind", KINDS)
def test_a_plain_table_is_refused_in_words(kind):
    with pytest.raises(ValueError, match="needs a Dataset"):
        kind(MOVIES.features)


def test_a_class_may_share_its_name_with_a_mark_in_the_legend():
    explorer = explorers.neighbours(knn.Dataset([[1], [2]], ["the query", "other"]))
    names = ["".join(item.itertext()) for item in page(explorer).findall(".//li")]
    assert names == ["other", "the query", "the query"]


def test_a_menu_of_long_names_gives_them_in_full():
    menus = {each.name: each for each in explorers.choose_k(TABLES["survey"]).describe_controls()}
    assert [value for _, value in menus["x"].choices] == [QUESTION + "bike", QUESTION + "bus"]


def test_running_a_cell_again_closes_what_it_made(monkeypatch):
    shell = SimpleNamespace()
    monkeypatch.setattr(widget, "get_ipython", lambda: shell)

    def made_by(cell, run):
        shell.parent_header = {"metadata": {"cellId": cell}, "header": {"msg_id": run}}
        return explorers.neighbours(MOVIES)

    first, second, other = made_by("a", "1"), made_by("a", "1"), made_by("b", "2")
    ids = [each._sheet.model_id for each in (first, second, other)]
    assert len(set(ids)) == 3 and made_by("a", "3")._sheet.model_id == ids[0]
    assert first.comm is None and second.comm is None and other.comm is not None


def test_a_slider_moved_while_a_cell_plots_changes_no_setting(monkeypatch):
    explorer = explorers.decision_map(MOVIES, MOVIES)
    before, seen, paint = dict(matplotlib.rcParams), [], plots.plane.draw_rows

    def paint_while_the_cell_goes_on(*arguments):
        seen.append(dict(matplotlib.rcParams))
        matplotlib.rcParams["lines.linewidth"] = 7
        paint(*arguments)

    monkeypatch.setattr(plots.plane, "draw_rows", paint_while_the_cell_goes_on)
    with matplotlib.rc_context():
        slider = threading.Thread(target=move, args=[explorer], kwargs={"x": "kisses"})
        slider.start()
        slider.join()
        assert seen == [before] and matplotlib.rcParams["lines.linewidth"] == 7


def test_odd_labels_appear_as_typed():
    data = TABLES["odd names"]
    matrix = knn.confusion_matrix(data.labels, data.labels)
    explorer = explorers.neighbours(data, k=15)
    figures = [Figure(), Figure(), still_figure(explorer._scene, 15)]
    plots.scatter(data, ax=figures[0].add_subplot())
    plots.confusion(matrix, figures[1].add_subplot())
    for figure in figures:
        figure.savefig(io.BytesIO())
        plain = {text.get_text() for text in figure.findobj(Text) if not text.get_parse_math()}
        assert set(ODD_LABELS) <= plain
    assert {line[1] for line in listed(explorer)} == set(ODD_LABELS)
    for markup in data._repr_html_(), matrix._repr_html_():
        assert "<b>" not in markup and "&lt;b&gt;x" in markup and "$5" not in markup


@pytest.mark.parametrize("kind", KINDS)
def test_an_explorer_for_classes_refuses_a_number_to_predict(kind):
    prices = knn.Dataset({"area": range(20)}, np.arange(20) * 1.5, regression=True)
    with pytest.raises(ValueError, match="explorers.prediction_curve"):
        kind(prices)
