"""An explorer with a pad to draw on."""

import json
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from .explorer import Explorer
from .scene import Scene

PAD = (
    "Draw one digit here:"
    '<svg viewBox="0 0 220 220" role="img" aria-label="A pad to draw on with a mouse or finger. '
    'With a keyboard, use the sliders."><path/></svg><button type="button">Clear</button>'
)


class DrawingExplorer(Explorer):
    """After a stroke, `draw` also gets `strokes`, until a control other than k is moved."""

    _scripts = *Explorer._scripts, "pad.js"

    def __init__(self, controls: dict[str, Any], draw: Callable[..., Scene]) -> None:
        super().__init__(controls, draw)
        pad = widgets.HTML(PAD, _dom_classes=["knn-pad"])
        self.children: tuple[Any, ...] = *self.children[:-1], pad, self._sheet
        self.add_class("knn-drawing")

    def _hear_browser(self, change: object) -> None:
        message = json.loads(self._messages.value)
        if "strokes" in message:
            self._draw_for(self._values() | {"strokes": message["strokes"]})
        else:
            super()._hear_browser(change)
