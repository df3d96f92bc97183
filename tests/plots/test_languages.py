"""Pictures and explorers speak the current language, in its region's font."""

import html
import re

import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text
from sklearn.datasets import load_digits

import knn_helpers as knn
from knn_helpers import explorers, plots
from knn_helpers.explorers import backdrop, explorer
from knn_helpers.plots import fonts, style
from knn_helpers.support import language
from knn_helpers.support.language import speaking

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
CLASSES = knn.Dataset({"长": range(40), "宽": [1, 2, 4, 8] * 10}, ["是", "否"] * 20)
NUMBERS = knn.Dataset({"长": range(9)}, [n / 3 for n in range(9)], regression=True)
FIELD_OR_WORD = re.compile(r"(\{[^{}]*\})|[A-Za-z]+")


class EveryMessage(dict):
    """A catalogue that turns each word of whatever is marked into 文."""

    def get(self, english):
        return [FIELD_OR_WORD.sub(lambda match: match[1] or "文", english[-1])]

    def __missing__(self, _):
        return ["plural=0"]


def forget_fonts():
    for cached in fonts._fonts_with, fonts._installed_fonts, fonts._say_how_to_get_a_font:
        cached.cache_clear()


@pytest.fixture
def translated(monkeypatch):
    monkeypatch.setattr(language, "catalogue", lambda _: EveryMessage())
    with speaking("zh-TW"):
        yield
    backdrop._accuracy_axes.cache_clear()


def english_in(texts):
    # The data's own label is called "label", and k is k in every language.
    return set(re.findall("[A-Za-z]+", " ".join(texts))) - {"label", "k"}


def test_no_plot_keeps_an_english_word(translated, monkeypatch):
    texts = []

    def note_texts(figure, about):
        texts.extend([about, *(text.get_text() for text in figure.findobj(Text))])

    monkeypatch.setattr(style, "picture_bundle", note_texts)
    monkeypatch.setattr(style, "display", lambda *_, **__: None)
    plots.argsort([3, 1, 2])
    plots.bars({"是": 1, "否": 2}, "票")
    plots.accuracy_curve({1: 0.8, 3: 0.9}, chosen=3, baseline=0.5)
    plots.error_curve({1: 2, 3: 1})
    plots.confusion(knn.confusion_matrix(["是", "否"], ["是", "是"]))
    plots.scatter(CLASSES, query=[1, 1], ringed=CLASSES.take([0]))
    plots.scatter(NUMBERS)
    plots.one_distance(CLASSES, [5, 5], 0)
    plots.folds(CLASSES, [0, 1] * 20)
    plots.feature_ranges(CLASSES)
    plots.predicted_against_true([1, 2], [2, 2])
    assert "文" in texts[0] and not english_in(texts)


def test_no_explorer_keeps_an_english_word(translated, monkeypatch):
    stills = []
    monkeypatch.setattr(explorer, "display", lambda bundle, **_: stills.append(bundle))
    digits = knn.Dataset(*(part[:20] for part in load_digits(return_X_y=True)))
    made = [
        explorers.neighbours(CLASSES, scale="minmax", metric="euclidean"),
        explorers.decision_map(CLASSES, scale="zscore"),
        explorers.choose_k(CLASSES, largest_k=3),
        explorers.split_luck(CLASSES),
        explorers.prediction_curve(NUMBERS),
        explorers.digits(digits, digits),
    ]
    made[-1]._ipython_display_()
    markup, texts = [stills[0]["text/html"]], []
    for each in made:
        assert 'lang="zh-TW"' in each.frames().html
        markup += [part.value for part in each.children if hasattr(part, "value")]
        grounds = [panel.backdrop for panel in each._scene.panels if panel.backdrop]
        markup += [shape.svg() for ground in grounds for shape in ground.shapes]
        for control in each.describe_controls():
            texts += [control.label, *(text for text, _ in control.choices)]
    page = re.sub(r"(?s)<style.*?</style>", "", "".join(markup))
    texts += [re.sub("<[^>]*>", " ", page), *re.findall(r'(?:alt|aria-label)="([^"]*)"', page)]
    assert not english_in(map(html.unescape, texts))


def test_each_region_gets_its_own_shapes_of_a_character(monkeypatch):
    shown = []
    monkeypatch.setattr(style, "display", lambda bundle, **_: shown.append(bundle["image/png"]))
    for code, font in ("zh-CN", "Noto Sans CJK SC"), ("zh-TW", "Noto Sans CJK TC"):
        with speaking(code):
            assert fonts.fonts_for("骨直") == ["DejaVu Sans", font]
            plots.bars({"骨": 1}, "直")
    assert shown[0] != shown[1]


def test_without_a_font_there_is_one_line_of_advice(monkeypatch, capsys):
    monkeypatch.setattr(fonts.font_manager, "findSystemFonts", list)
    forget_fonts()
    plots.scatter(CLASSES, ax=Figure().add_subplot())
    plots.bars({"骨": 1}, "直", ax=Figure().add_subplot())
    forget_fonts()
    assert capsys.readouterr().out.count("Noto Sans CJK") == 1
