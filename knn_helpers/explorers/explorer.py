"""The widget behind every explorer: controls, a caption and a picture that change together."""

import io
import textwrap
from collections import defaultdict, deque
from collections.abc import Callable
from typing import Any, NamedTuple

import ipywidgets as widgets
from IPython.display import display
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from ..dataset import Dataset
from ..plots.plane import words_of
from ..plots.style import look, picture_bundle, settings_for
from ..support.display import escape
from .canvas import WIDTH, Backdrop


class Frame(NamedTuple):
    backdrop: Backdrop  # sent to the browser only when it is a new one
    caption: str
    layer: Image.Image | None = None  # of the same size, and shown on top


MOST_AWAKE = 5  # of one kind. ipywidgets never frees a widget, so older ones let their data go.
ADVICE = 'Sliders missing or stuck, or "model not found"? Choose Run > Run All Cells in the menu.'
_awake: dict[str, deque["Explorer"]] = defaultdict(deque)


class Explorer(widgets.VBox):  # type: ignore[misc]
    """Calls `draw` with the value of each control, by name, whenever one changes.

    `prepare` gets the same values once the picture is sent, to make the next steps quick.
    """

    def __init__(
        self,
        data: Dataset,
        controls: dict[str, Any],
        draw: Callable[..., Frame],
        prepare: Callable[..., object] | None = None,
    ) -> None:
        self.controls, self.caption = controls, ""
        self._draw: Callable[..., Frame] | None = draw
        self._prepare = prepare
        self._frame: Frame | None = None
        self._settings = settings_for(words_of(data))
        # Both lie in one grid cell, so they stay aligned at any width. JPEG is quick to write.
        stacked = {"grid_area": "1 / 1", "width": "100%", "margin": "0"}
        self.picture = widgets.Image(format="jpeg", layout=stacked)
        self.layer = widgets.Image(format="png", layout=stacked)
        self._caption_box = widgets.HTML(layout={"height": "50px", "overflow": "auto"})
        self._update()
        panel = widgets.HBox(list(controls.values()), layout={"flex_flow": "row wrap"})
        stack = widgets.GridBox([image for image in (self.picture, self.layer) if image.value])
        super().__init__([panel, self._caption_box, stack], layout={"max_width": f"{WIDTH}px"})
        for control in controls.values():
            control.observe(self._update, "value")
        awake = _awake[draw.__qualname__]
        awake.append(self)
        if len(awake) > MOST_AWAKE:
            awake.popleft()._retire()

    def image(self) -> Image.Image:
        """What the browser shows, as one picture."""
        base = self._frame.backdrop.image() if self._frame else _decode(self.picture.value)
        if self.layer.value:
            layer = _decode(self.layer.value).convert("RGBA")
            base.paste(layer, mask=layer)
        return base

    def _update(self, change: object = None) -> None:
        if self._draw is None:
            return
        values = {name: control.value for name, control in self.controls.items()}
        with look(self._settings):
            last, frame = self._frame, self._draw(**values)
            self._frame = frame
            if last is None or last.backdrop is not frame.backdrop:
                self.picture.value = _encode(
                    frame.backdrop.image(), "jpeg", quality=88, subsampling=0
                )
            if frame.layer:
                self.layer.value = _encode(frame.layer, "png", compress_level=1)
            self._say(frame.caption)
            if self._prepare:
                self._prepare(**values)

    def _say(self, caption: str) -> None:
        self.caption = caption
        self._caption_box.value = (
            f'<div style="font-size:16px;line-height:23px">{escape(caption)}</div>'
        )

    def _retire(self) -> None:
        self._draw = self._prepare = self._frame = None
        for control in self.controls.values():
            control.disabled = True
        self._say("This older explorer has stopped, to save memory. Run its cell again to use it.")

    def _ipython_display_(self) -> None:
        """The live widget, a still picture for where no kernel runs, and a line of advice."""
        bundle = picture_bundle(self._still(), self.caption)
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        display({**bundle, "application/vnd.jupyter.widget-view+json": view}, raw=True)
        advice = {"text/html": f"<small>{escape(ADVICE)}</small>", "text/plain": ADVICE}
        display(advice, metadata={"live_only": True}, raw=True)

    def _still(self) -> bytes:
        """The picture as a PNG, with the caption drawn above it."""
        with look(self._settings):
            picture = self.image()
            lines = textwrap.wrap(self.caption, 96)
            banner = FigureCanvasAgg(Figure((WIDTH / 100, 0.12 + 0.21 * len(lines)), dpi=100))
            banner.figure.text(0.01, 0.5, "\n".join(lines), va="center", size=11.5)
            pixels, size = banner.print_to_buffer()
        still = Image.new("RGB", (WIDTH, size[1] + picture.height), "white")
        still.paste(Image.frombytes("RGBA", size, pixels))
        still.paste(picture, (0, size[1]))
        return _encode(still, "png")

    def __repr__(self) -> str:
        return self.caption


def _encode(image: Image.Image, kind: str, **options: Any) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def _decode(content: bytes) -> Image.Image:
    return Image.open(io.BytesIO(content))
