"""An explorer with a pad to draw on."""

import html
import json
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from ..support.language import tr
from .explorer import Explorer
from .scene import Scene


class DrawingExplorer(Explorer):
    """After a stroke, `draw` also gets `strokes`, until a control other than k is moved."""

    _scripts = *Explorer._scripts, "pad.js"

    def __init__(self, controls: dict[str, Any], draw: Callable[..., Scene]) -> None:
        super().__init__(controls, draw)
        pad = widgets.HTML(_pad_html(), _dom_classes=["knn-pad"])
        self.children: tuple[Any, ...] = *self.children[:-1], pad, self._sheet
        self.add_class("knn-drawing")

    def _hear_browser(self, change: object) -> None:
        message = json.loads(self._messages.value)
        if "strokes" in message:
            self._draw_for(self._values() | {"strokes": message["strokes"]})
        else:
            super()._hear_browser(change)


def _pad_html() -> str:
    heading, clear = tr("Draw one digit here:"), tr("Clear")
    about = tr("A pad to draw on with a mouse or finger. With a keyboard, use the sliders.")
    return (
        f'{heading}<svg viewBox="0 0 220 220" role="img" aria-label="{html.escape(about)}">'
        f'<path/></svg><button type="button">{clear}</button>'
    )
