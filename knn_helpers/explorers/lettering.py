"""Many short texts as one shape. matplotlib takes a millisecond for each text that it sets."""

from collections.abc import Iterable
from functools import lru_cache

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import IdentityTransform

from ..plots.style import INK
from ..support.checks import Floats, Labels


def lettering(ax: Axes, texts: Iterable[tuple[float, float, str]], size: float) -> PathPatch:
    """Each (x, y, text) starts at x and is centred on y, in the data units of the axes."""
    fonts = tuple(matplotlib.rcParams["font.family"])
    pixels = size * ax.figure.dpi / 72
    vertices, codes = [], []
    for x, y, text in texts:
        pen = ax.transData.transform((x, y)).round() / pixels - [0, 0.36]
        # Numbers are always new, but their characters are not. Words are kept whole.
        for piece in text if text[:1] in "-0123456789" else [text]:
            outline, steps, advance = _outline(piece, fonts)
            vertices.append(outline + pen)
            codes.append(steps)
            pen[0] += advance
    shape = Path(np.concatenate(vertices) * pixels, np.concatenate(codes))
    patch = PathPatch(shape, fc=INK, lw=0, transform=IdentityTransform(), clip_on=False, snap=False)
    ax.add_artist(patch)
    return patch


@lru_cache(maxsize=1000)
def _outline(text: str, fonts: tuple[str, ...]) -> tuple[Floats, Labels, float]:
    """The outline of a text of size 1, and how far it moves the pen."""
    font = FontProperties(family=list(fonts), size=100)
    vertices, codes = text_to_path.get_text_path(font, text)
    # Measured between two bars, so that the space around the ink counts too.
    wide, bare = (
        text_to_path.get_text_width_height_descent(bars, font, ismath=False)[0]
        for bars in (f"|{text}|", "||")
    )
    outline = np.reshape(vertices, (-1, 2)) / text_to_path.FONT_SCALE
    return outline, np.array(codes, dtype=np.uint8), (wide - bare) / 100
