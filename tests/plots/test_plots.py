"""A picture says what is in its data, in its marks and in its description."""

import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure

import knn_helpers as knn
from knn_helpers import plots
from knn_helpers.plots import style
from knn_helpers.plots.label_text import short_names, short_numbers

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")
IRIS, MOVIES = knn.load_iris(), knn.load_movies()


def drawn(plot, *arguments, **options):
    ax = Figure().add_subplot()
    plot(*arguments, ax=ax, **options)
    ax.figure.savefig(io.BytesIO(), dpi=20)
    return ax


def texts(things):
    return [thing.get_text() for thing in things]


@pytest.fixture
def described(monkeypatch):
    shown = []
    monkeypatch.setattr(style, "display", lambda bundle, **_: shown.append(bundle["text/plain"]))
    return lambda plot, *arguments: plot(*arguments) or shown[-1]


def test_bars_are_labelled_with_their_values():
    ax = drawn(plots.bars, {"a": 0.953, "b": 0.967, "c": 0.04}, "accuracy")
    assert texts(ax.texts) == ["0.953", "0.967", "0.04"]
    assert 0.2 in ax.get_xticks().round(6)


@given(st.lists(st.floats(-1e9, 1e9, allow_subnormal=False), min_size=1, max_size=5))
def test_a_short_number_is_close_to_its_value(values):
    assert list(map(float, short_numbers(values))) == pytest.approx(values, rel=0.0051, abs=0)


@given(st.lists(st.text("ab ", max_size=40), max_size=6, unique=True), st.integers(8, 30))
def test_short_names_fit_and_differ(names, most):
    labels = short_names(names, most)
    assert len(set(labels)) == len(names) and all(len(label) <= most + 4 for label in labels)


def test_long_questions_keep_what_tells_them_apart():
    question = "On a normal school day, roughly how far do you go? [{}]"
    features = {question.format(end): [1, 2, 3] for end in ("to school", "to your club")}
    answers = [
        f"I usually come to school in the mornings by {end}" for end in ("bike", "bus", "car")
    ]
    data = knn.Dataset(features, answers)
    ax = drawn(plots.scatter, data)
    assert "[to school]" in ax.get_xlabel() and "[to your club]" in ax.get_ylabel()
    matrix = drawn(plots.confusion, knn.confusion_matrix(answers, answers))
    for labels in ax.get_legend().texts, matrix.get_xticklabels(), matrix.get_yticklabels():
        assert [text.split()[-1] for text in texts(labels)] == ["bike", "bus", "car"]
    rulers = texts(drawn(plots.feature_ranges, data).get_yticklabels())
    assert rulers[0].endswith("school]") and rulers[1].endswith("club]")


@pytest.fixture
def figure_of(monkeypatch):
    """The figure that a plot would show in a notebook."""
    figures = []
    monkeypatch.setattr(style, "picture_bundle", lambda figure, _: figures.append(figure))
    monkeypatch.setattr(style, "display", lambda *_, **__: None)
    return lambda plot, *arguments: plot(*arguments) or figures[-1]


CHINESE = "在平常上学的日子里你从家里出发到达目的地大约一共需要花多少分钟的时间"
SURVEY = knn.Dataset(
    {CHINESE + "去学校": [1, 2, 3], CHINESE + "去公园": [3, 1, 2]},
    [CHINESE + answer for answer in "甲乙丙"],
)


@pytest.mark.filterwarnings("ignore:Glyph")
@pytest.mark.parametrize(
    "plot, arguments",
    [
        (plots.scatter, [SURVEY]),
        (
            plots.scatter,
            [knn.Dataset({"a": [1], "How many minutes does it take you? " * 2: [2]}, [0])],
        ),
        (plots.feature_ranges, [SURVEY]),
        (plots.held_back, [SURVEY, {"mine": [0]}]),
        (plots.bars, [SURVEY.features.mean(), "mean"]),
        (plots.scatter, [IRIS, None, None, [5, 3, 4, 1]]),
        (plots.one_distance, [MOVIES, [18, 90], 0]),
        (plots.folds, [IRIS, knn.fold_numbers(IRIS.labels)]),
        (plots.argsort, [[20.52, 18.87, 19.24, 115.28, 117.41, 118.93]]),
        (plots.accuracy_curve, [{1: 0.9, 2: 0.8}, "k", None, 1, 0.3]),
        (plots.confusion, [knn.confusion_matrix(IRIS.labels, IRIS.labels)]),
    ],
)
def test_words_are_inside_the_picture_and_can_be_read_on_a_phone(figure_of, plot, arguments):
    figure = figure_of(plot, *arguments)
    figure.draw_without_rendering()
    (ax,), everything = figure.axes, figure.get_tightbbox()
    assert (everything.min >= 0).all() and (everything.max <= figure.get_size_inches()).all()
    for title in ax.xaxis.label, ax.yaxis.label:  # the layout makes no room along their length
        corners = title.get_window_extent().corners()
        assert not title.get_text() or all(figure.bbox.contains(*corner) for corner in corners)
    words = [*ax.texts, ax.xaxis.label, *ax.get_yticklabels()]
    assert min(text.get_size() for text in words) / 72 * 360 / figure.get_figwidth() >= 11


def test_a_column_of_words_is_drawn_or_its_features_are_offered_in_full():
    travel = "How do you usually get to school in the morning?"
    words = {"sex": ["sex = m"], travel: [f"{travel} = {way}" for way in ("bike", "bus", "car")]}
    features = dict(zip(["age", "sex = m", *words[travel]], np.eye(5)))
    data = knn.Dataset(features, pd.Series([*"aabbb"], name="club"), words=words)
    assert drawn(plots.scatter, data, "age", "sex").get_ylabel() == "sex = m"
    with pytest.raises(ValueError, match="is a column of words") as refusal:
        plots.scatter(data, travel)
    assert str(words[travel]) in str(refusal.value)
    assert drawn(plots.scatter, data, words[travel][1]).get_xlabel().endswith("bus")
    with pytest.raises(ValueError, match="'club' is the label"):
        plots.scatter(data, "club")


@pytest.mark.parametrize("change", [lambda m: m, lambda m: m.iloc[:, ::-1], lambda m: m.T])
def test_a_confusion_matrix_is_read_by_its_names(change):
    truth, predicted = pd.Series([*"aabc"], name="truth"), pd.Series([*"bbbd"], name="predicted")
    ax = drawn(plots.confusion, change(pd.crosstab(truth, predicted)))
    across, down = texts(ax.get_xticklabels()), texts(ax.get_yticklabels())
    counts = {down[y] + across[x]: t.get_text() for t in ax.texts for x, y in [t.get_position()]}
    assert across == down
    assert {cell: n for cell, n in counts.items() if n != "0"} == {"ab": "2", "bb": "1", "cd": "1"}


def test_rings_find_their_features_by_name():
    ringed = IRIS.take([119]).select("petal_width", "sepal_width", "petal_length")
    ax = drawn(plots.scatter, IRIS, "petal_length", "petal_width", ringed=ringed)
    assert ax.lines[-1].get_xydata().tolist() == [[5.0, 1.5]]
    ax = drawn(plots.scatter, IRIS.select("petal_length"), ringed=ringed)
    assert ax.lines[-1].get_xydata().tolist() == [[5.0, -2.0]]  # on virginica's strip


def test_a_perfect_score_rings_nothing():
    ax = drawn(plots.scatter, IRIS, ringed=IRIS.take(np.zeros(150, dtype=bool)))
    assert len(ax.lines[-1].get_xydata()) == 0


def test_rows_on_one_spot_do_not_hide_each_other():
    data = knn.Dataset([[0, 0]] * 12 + [[1, 1]], [*"aaaaaaaabbbca"])
    marks = [
        (line.get_transform().transform(point), line.get_ms())
        for line in drawn(plots.scatter, data).lines
        for point in line.get_xydata()
        if point[0] == 0
    ]
    places, sizes = zip(*marks)
    assert len(marks) == 3 and sizes[0] > sizes[1] > sizes[2]
    for one, other in (0, 1), (0, 2), (1, 2):
        assert np.linalg.norm(places[one] - places[other]) > sizes[0] * 100 / 72 / 2


def test_rows_are_numbered_as_in_their_table():
    twins_and_two_more = IRIS.take([99, 101, 3, 142])
    assert sorted(texts(drawn(plots.scatter, twins_and_two_more).texts)) == ["101, 142", "3", "99"]


def test_measurements_are_drawn_rather_than_a_feature_of_two_values():
    features = IRIS.features.assign(setosa=IRIS.labels == "setosa")
    ax = drawn(plots.scatter, knn.Dataset(features, IRIS.labels))
    assert "setosa" not in ax.get_xlabel() + ax.get_ylabel()


def test_a_curve_rings_the_choice_above_its_baseline():
    ax = drawn(plots.accuracy_curve, {5: 0.7, 1: 0.5, 3: 0.9}, chosen=3, baseline=0.25)
    assert [line.get_xydata().tolist() for line in ax.lines] == [
        [[1, 50], [3, 90], [5, 70]],
        [[1, 25], [3, 25], [5, 25]],
        [[3, 90]],
    ]
    assert ax.get_ylim()[0] < 25


def test_the_legend_has_each_class_as_it_is_drawn():
    ax = drawn(plots.scatter, MOVIES)
    by_look = {(line.get_color(), line.get_marker()): line.get_xdata() for line in ax.lines}
    fights = {
        text.get_text(): sorted(by_look[sample.get_color(), sample.get_marker()])
        for text, sample in zip(ax.get_legend().texts, ax.get_legend().legend_handles)
    }
    assert fights == {"Action": [95, 98, 101], "Romance": [1, 2, 3]}


def test_the_second_axis_is_not_a_repeat_of_the_first():
    features = IRIS.features.assign(again=IRIS.features["petal_length"] * 2)
    ax = drawn(plots.scatter, knn.Dataset(features, IRIS.labels))
    assert "petal_width" in (ax.get_xlabel(), ax.get_ylabel())


def test_a_sampled_picture_says_how_many_rows_it_draws():
    data = knn.Dataset(np.random.default_rng(0).random((4000, 2)), ["rare"] + ["usual"] * 3999)
    ax = drawn(plots.scatter, data)
    counts = [len(line.get_xdata()) for line in ax.lines]
    assert counts[0] == 1 and f"{sum(counts):,} of 4,000 rows" in ax.get_title("right")


def test_the_triangles_sides_are_labelled_with_their_lengths():
    labels = {
        t.get_text(): t.get_position() for t in drawn(plots.one_distance, MOVIES, [18, 90], 0).texts
    }
    assert (labels["15"], labels["14"]) == ((10.5, 90), (3, 97))


def test_ranks_are_above_and_argsort_below():
    written = sorted(
        (t.get_position(), t.get_text()) for t in drawn(plots.argsort, [50, 70, 20]).texts
    )
    lines = {height: [text for (_, y), text in written if y == height] for height in (4, 0)}
    assert lines == {4: ["1", "2", "0"], 0: ["2", "0", "1"]}


def test_the_large_marks_are_the_held_back_rows():
    ax = drawn(plots.held_back, MOVIES, {"some": [1, 4]})
    assert sorted(x for line in ax.lines if line.get_ms() > 5 for x in line.get_xdata()) == [1, 4]


def test_held_back_rows_may_be_marked_true(described):
    last = np.arange(150) >= 100
    assert "0 versicolor, 50 virginica" in described(plots.held_back, IRIS, {"last": last})


def test_descriptions_give_what_the_picture_shows(described):
    assert described(plots.scatter, MOVIES, "kisses", "fights") == (
        "Scatter plot of 6 rows, with kisses across and fights up. "
        "Class Action: mostly kisses from 2 to 10 and fights from 95 to 101. "
        "Class Romance: mostly kisses from 81 to 104 and fights from 1 to 3."
    )
    assert described(plots.confusion, knn.confusion_matrix([*"aab"], [*"abb"])) == (
        "Confusion matrix. True class a, predicted as a: 1, b: 1. True class b, predicted as b: 1."
    )
    assert "highest is 90.0% (3)" in described(plots.accuracy_curve, {5: 0.7, 1: 0.5, 3: 0.9})
    assert "kisses runs from 2 to 104" in described(plots.feature_ranges, MOVIES)
    assert "sides are 15 and 14" in described(plots.one_distance, MOVIES, [18, 90], 0)
    assert "[1, 2, 0], and argsort gives [2, 0, 1]" in described(plots.argsort, [50, 70, 20])
    assert "a: 0.953" in described(plots.bars, {"a": 0.953}, "share")


@pytest.mark.parametrize(
    "plot, arguments, words",
    [
        (plots.scatter, [IRIS.features], "needs a Dataset"),
        (plots.scatter, [IRIS, None, None, None, IRIS.features], "Dataset as `ringed`"),
        (plots.scatter, [IRIS, None, None, None, MOVIES], "no feature called"),
        (lambda: plots.scatter(IRIS.take([])), [], "no rows"),
        (plots.feature_ranges, [IRIS.features], "needs a Dataset"),
        (plots.feature_ranges, [IRIS, MOVIES.features.to_numpy()], "length 2"),
        (plots.folds, [IRIS.features, [0] * 150], "needs a Dataset"),
        (plots.held_back, [IRIS, {"a": [999]}], "999"),
        (plots.held_back, [IRIS, range(3)], "a name"),
        (plots.one_distance, [MOVIES, [1, 1], 6], "6"),
        (plots.bars, [IRIS.features, "x"], "one column"),
        (plots.bars, [{"a": "many"}, "x"], "a number for each"),
        (plots.accuracy_curve, [{1: 95.0}], "divide them by 100"),
        (plots.confusion, [IRIS.features], "not a confusion matrix"),
        (plots.confusion, [IRIS.labels], "table of counts"),
    ],
)
def test_bad_input_is_named(plot, arguments, words):
    with pytest.raises(ValueError, match=words):
        plot(*arguments)
