"""One frame of an explorer as a plain picture, for where widgets cannot be shown."""

import math
from collections.abc import Iterable
from itertools import chain
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..plots.plane import add_legend, legend_layout
from ..plots.style import picture_bundle, set_as_typed
from ..support.display import escape
from ..support.language import Message, current_language
from .backdrop import HEIGHT, Box, axes_at, new_figure
from .scene import Scene
from .shapes import Shape

NOTE = Message("This is a still picture. Run its cell in Jupyter to get the controls.")


def still_output(scene: Scene, k: int, name: str) -> dict[str, Any]:
    """A notebook output with the picture and its sentence. `name` is a class for its HTML."""
    sentence = scene.sentences[k]
    bundle = picture_bundle(still_figure(scene, k), " ".join(p.about for p in scene.panels))
    bundle["text/html"] = (
        f'<div class="knn-still {name}" lang="{current_language()}">{bundle["text/html"]}'
        f"<p>{escape(sentence)}</p><p><small>{NOTE}</small></p></div>"
    )
    return bundle | {"text/plain": sentence}


def still_figure(scene: Scene, k: int) -> Figure:
    widths = [panel.width for panel in scene.panels]
    size, columns = legend_layout(scene.legend, sum(widths))
    above = 8 + 2 * size * math.ceil(len(scene.legend) / columns)
    figure = new_figure(sum(widths), above + HEIGHT)
    top, bottom = figure.subfigures(2, height_ratios=[above, HEIGHT], squeeze=False)[:, 0]
    set_as_typed(add_legend(top, scene.legend, sum(widths), loc="center").get_texts())

    parts = bottom.subfigures(1, len(widths), width_ratios=widths, squeeze=False)[0]
    for part, panel in zip(parts, scene.panels):
        layers = [layer.shapes for layer in panel.layers if layer.is_shown(k)]
        whole = 0, 0, panel.width, HEIGHT
        _draw(
            axes_at(part, whole, panel.width),
            whole,
            panel.backdrop.shapes if panel.backdrop else [],
        )
        _draw(axes_at(part, panel.box, panel.width), panel.box, chain(*layers))
    return figure


def _draw(ax: Axes, box: Box, shapes: Iterable[Shape]) -> None:
    left, top, width, height = box
    ax.set(xlim=(left, left + width), ylim=(top + height, top))
    ax.set_axis_off()
    for shape in shapes:
        shape.draw(ax)
    set_as_typed(ax.texts)
