"""One frame of an explorer as a plain picture, for where widgets cannot be shown."""

import math
import unicodedata
from typing import Any

from matplotlib.figure import Figure

from ..plots.style import dress, picture_bundle
from ..support.display import escape
from .backdrop import HEIGHT, axes_at, new_figure
from .scene import Scene

NOTE = "This is a still picture. Run its cell in Jupyter to get the controls."


def still_output(scene: Scene, k: int, name: str) -> dict[str, Any]:
    """A notebook output with the picture and its sentence. `name` is a class for its HTML."""
    sentence = scene.sentences[k]
    bundle = picture_bundle(still_figure(scene, k), " ".join(p.about for p in scene.panels))
    bundle["text/html"] = (
        f'<div class="knn-still {name}">{bundle["text/html"]}'
        f"<p>{escape(sentence)}</p><p><small>{NOTE}</small></p></div>"
    )
    return bundle | {"text/plain": sentence}


def still_figure(scene: Scene, k: int) -> Figure:
    widths = [panel.width for panel in scene.panels]
    size = 11 if len(scene.legend) <= 6 else 9
    letters = max(
        sum(1 + (unicodedata.east_asian_width(c) == "W") for c in text) for text in scene.legend
    )
    columns = max(1, min(len(scene.legend), int(sum(widths) / (size * (0.8 * letters + 4.5)))))
    above = 8 + 2 * size * math.ceil(len(scene.legend) / columns)
    figure = new_figure(sum(widths), above + HEIGHT)
    top, bottom = figure.subfigures(2, height_ratios=[above, HEIGHT], squeeze=False)[:, 0]

    key = top.add_axes((0, 0, 1, 1))
    key.set_axis_off()
    look: dict[str, Any] = {"labelspacing": 0.3, "columnspacing": 0.8, "handletextpad": 0.2}
    samples, texts = list(scene.legend.values()), list(scene.legend)
    key.legend(samples, texts, loc="center", ncols=columns, fontsize=size, frameon=False, **look)
    dress(key, texts)

    parts = bottom.subfigures(1, len(widths), width_ratios=widths, squeeze=False)[0]
    for part, panel in zip(parts, scene.panels):
        if panel.backdrop:
            panel.backdrop.draw(part)
        ax = axes_at(part, panel.box, panel.width)
        left, top_edge, width, height = panel.box
        ax.set(xlim=(left, left + width), ylim=(top_edge + height, top_edge))
        ax.set_axis_off()
        for layer in panel.layers:
            for shape in layer.shapes if layer.is_shown(k) else ():
                shape.draw(ax)
        dress(ax, [text.get_text() for text in ax.texts])
    return figure
