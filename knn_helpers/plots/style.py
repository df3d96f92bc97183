"""The one look of every picture. Nothing here changes matplotlib's global settings for long."""

import base64
import io
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text

from .fonts import fonts_for

# Okabe and Ito's colours, which colour-blind readers can tell apart, and a grey.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#666666")
MARKERS = "os^DvPX<>p"  # ten shapes and seven colours make seventy different pairs
INK = "#222222"
QUERY_MARK: dict[str, Any] = {"marker": "*", "ms": 20, "mfc": "#F0E442", "mec": INK, "ls": ""}
RING_MARK: dict[str, Any] = {"marker": "o", "mfc": "none", "mec": INK, "mew": 1.3, "ls": ""}

SETTINGS: dict[Any, Any] = {
    "font.size": 12,
    "axes.titlesize": 12,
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


def class_mark(number: int) -> dict[str, Any]:
    """How to draw the rows of a class: each has its own colour and its own shape."""
    return {
        "color": COLOURS[number % len(COLOURS)],
        "marker": MARKERS[number % len(MARKERS)],
        "mec": "white",
        "mew": 0.5,
        "ls": "",
    }


def settings_for(words: Iterable[Any]) -> dict[Any, Any]:
    """The course's settings, with fonts that can draw these words."""
    return {**SETTINGS, "font.family": fonts_for("".join(map(str, words)))}


@contextmanager
def look(settings: dict[Any, Any]) -> Iterator[None]:
    with matplotlib.rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # fonts.py has said it once
        yield


@contextmanager
def drawing(
    ax: Axes | None, about: str, words: Iterable[Any] = (), size: tuple[float, float] = (7.5, 4)
) -> Iterator[Axes]:
    """Draw on `ax`, or else on a new figure that is shown in the notebook and then let go."""
    with look(settings_for(words)):
        if ax is not None:
            yield ax
            # The caller made these axes, so their labels were born with other settings.
            for text in ax.findobj(Text):
                text.set(parse_math=False, fontfamily=matplotlib.rcParams["font.family"])
            return
        figure = Figure(size, layout="constrained")
        yield figure.add_subplot()
        png = io.BytesIO()
        figure.savefig(png, format="png", dpi=150, metadata={"Software": None})
    shown_as = {"image/png": {"width": round(size[0] * 100)}}
    display(picture_bundle(png.getvalue(), about), metadata=shown_as, raw=True)


def picture_bundle(png: bytes, about: str) -> dict[str, Any]:
    """A notebook output: a picture, and words for where pictures cannot be shown."""
    return {"image/png": base64.b64encode(png).decode(), "text/plain": about}


def shorten(word: Any, most: int = 30) -> str:
    text = str(word)
    return text if len(text) <= most else text[: most - 1] + "…"
