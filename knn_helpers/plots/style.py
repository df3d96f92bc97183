"""The one look of every picture.

Only `drawing` changes matplotlib's global settings, and it puts them back. Explorers never use it,
since JupyterLab may run them on a thread beside a cell that is plotting.
"""

import base64
import html
import io
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text

from ..support.language import current_language
from .fonts import fonts_for

# Okabe and Ito's colours, which colour-blind readers can tell apart, and a grey.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#666666")
MARKERS = "os^DvPX<>p"  # ten shapes and seven colours make seventy different pairs
INK = "#222222"
WIDTH = 5.4  # of a picture, in inches. Any wider, and a phone shrinks its words past reading.
QUERY_MARK: dict[str, Any] = {"marker": "*", "ms": 20, "mfc": "#F0E442", "mec": INK, "ls": ""}
RING_MARK: dict[str, Any] = {"marker": "o", "mfc": "none", "mec": INK, "mew": 1.3, "ls": ""}

SETTINGS: dict[Any, Any] = {
    "font.size": 12,
    "axes.titlesize": 12,
    "axes.spines.top": False,
    "axes.spines.right": False,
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


@contextmanager
def drawing(ax: Axes | None, about: str, height: float = 4, width: float = WIDTH) -> Iterator[Axes]:
    """Draw on `ax`, or else on a new figure that is shown in the notebook and then let go."""
    with _one_at_a_time, matplotlib.rc_context(SETTINGS):
        if ax is not None:
            yield ax
            set_as_typed(ax.findobj(Text))
            return
        figure = Figure((width, height), dpi=100, layout="constrained")
        yield (ax := figure.add_subplot())
        set_as_typed(ax.findobj(Text))
        if legend := ax.get_legend():
            figure.set_figheight(height + legend.get_window_extent().height / figure.dpi)
        bundle = picture_bundle(figure, about)
    display(bundle, raw=True)


def picture_bundle(figure: Figure, about: str) -> dict[str, Any]:
    """A notebook output: a picture, and words for whoever cannot see it."""
    file, width = io.BytesIO(), round(100 * figure.get_figwidth())
    figure.set_dpi(150)
    no_version = {"Software": None}  # not translated: a key in the PNG
    FigureCanvasAgg(figure).print_png(file, metadata=no_version)
    png = base64.b64encode(file.getvalue()).decode()
    # JupyterLab gives a plain PNG no alt text, so the picture also goes as HTML.
    image = (
        f'<img alt="{html.escape(about)}" lang="{current_language()}" width="{width}" '
        f'src="data:image/png;base64,{png}">'
    )
    return {"text/html": image, "image/png": png, "text/plain": about}


def set_as_typed(texts: Sequence[Text]) -> None:
    """Have texts show their own characters, in a font that has them."""
    # Where a font is lacking, fonts.py says so once.
    warnings.filterwarnings("ignore", "Glyph .* missing", module="knn_helpers")
    fonts = fonts_for("".join(text.get_text() for text in texts))
    for text in texts:
        text.set_usetex(False)
        text.set_parse_math(False)
        text.set_fontfamily(fonts)
