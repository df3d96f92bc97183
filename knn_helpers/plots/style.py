"""The one look of every picture. Nothing here changes matplotlib's global settings for long."""

import base64
import html
import io
import threading
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text

from .fonts import fonts_for

# Okabe and Ito's colours, which colour-blind readers can tell apart, and a grey.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#666666")
MARKERS = "os^DvPX<>p"  # ten shapes and seven colours make seventy different pairs
INK = "#222222"
QUERY_MARK: dict[str, Any] = {"marker": "*", "ms": 20, "mfc": "#F0E442", "mec": INK, "ls": ""}
RING_MARK: dict[str, Any] = {"marker": "o", "mfc": "none", "mec": INK, "mew": 1.3, "ls": ""}
TEXT_SIZE = 12

SETTINGS: dict[Any, Any] = {
    "font.size": TEXT_SIZE,
    "axes.titlesize": TEXT_SIZE,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "legend.handletextpad": 0.2,
    "text.parse_math": False,  # or "$5-$10" would be read as mathematics
    "text.usetex": False,
    # A picture brings its own white ground, so it reads the same in a dark theme.
    **dict.fromkeys(["figure.facecolor", "axes.facecolor", "savefig.facecolor"], "white"),
    **dict.fromkeys(["text.color", "axes.labelcolor", "axes.edgecolor"], INK),
    **dict.fromkeys(["xtick.color", "ytick.color"], INK),
}
_one_at_a_time = threading.RLock()  # or two threads would each put back the other's settings


def class_mark(number: int) -> dict[str, Any]:
    """How to draw the rows of a class: each has its own colour and its own shape."""
    return {
        "color": COLOURS[number % len(COLOURS)],
        "marker": MARKERS[number % len(MARKERS)],
        "mec": "white",
        "mew": 0.5,
        "ls": "",
    }


def dress(ax: Axes, words: Iterable[Any]) -> None:
    """Give finished axes the course's look, without touching matplotlib's global settings.

    Explorers draw this way, since JupyterLab may run them on a thread beside a running cell.
    """
    ax.get_figure(root=True).set_facecolor("white")  # type: ignore[union-attr]
    ax.set_facecolor("white")
    ax.spines[:].set_color(INK)
    ax.spines[["top", "right"]].set_visible(False)
    ax.tick_params(colors=INK, labelsize=TEXT_SIZE)
    for axis in ax.xaxis, ax.yaxis:
        axis.label.set_fontsize(TEXT_SIZE)
    for text in _set_as_typed(ax, words):
        text.set_color(INK)


@contextmanager
def drawing(
    ax: Axes | None, about: str, words: Iterable[Any] = (), size: tuple[float, float] = (7.5, 4)
) -> Iterator[Axes]:
    """Draw on `ax`, or else on a new figure that is shown in the notebook and then let go."""
    words = list(words)
    with _one_at_a_time, matplotlib.rc_context({**SETTINGS, "font.family": _fonts(words)}):
        if ax is not None:
            yield ax
            _set_as_typed(ax, words)  # the caller's axes were born with other settings
            return
        figure = Figure(size, layout="constrained")
        yield figure.add_subplot()
        bundle = picture_bundle(figure, about)
    display(bundle, raw=True)


def picture_bundle(figure: Figure, about: str) -> dict[str, Any]:
    """A notebook output: a picture, and words for whoever cannot see it."""
    file, width = io.BytesIO(), round(100 * figure.get_figwidth())
    figure.set_dpi(150)
    FigureCanvasAgg(figure).print_png(file, metadata={"Software": None})
    png = base64.b64encode(file.getvalue()).decode()
    # JupyterLab gives a plain PNG no alt text, so the picture also goes as HTML.
    image = f'<img alt="{html.escape(about)}" width="{width}" src="data:image/png;base64,{png}">'
    return {"text/html": image, "image/png": png, "text/plain": about}


def _set_as_typed(ax: Axes, words: Iterable[Any]) -> list[Text]:
    """Have every text on the axes show its own characters, and return those texts."""
    texts, fonts = ax.findobj(Text), _fonts(words)
    for text in texts:
        text.set_usetex(False)
        text.set_parse_math(False)
        text.set_fontfamily(fonts)
    return texts


def _fonts(words: Iterable[Any]) -> list[str]:
    # Where a font is lacking, fonts.py says so once.
    warnings.filterwarnings("ignore", "Glyph .* missing", module="knn_helpers")
    return fonts_for("".join(map(str, words)))
