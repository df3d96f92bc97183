"""The widget behind every explorer. Python makes the frames for every k, and the browser picks."""

import hashlib
import html
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib.resources import files
from typing import Any, NamedTuple

import ipywidgets as widgets
import numpy as np
from IPython.core.getipython import get_ipython
from IPython.display import display

from ..support import checks
from ..support.language import Message, current_language
from .backdrop import HEIGHT
from .controls import Control, as_plain_data
from .scene import Scene
from .still import still_output

NO_KERNEL = Message(
    "Only k works for now. The other controls need Python: choose Run > Run All Cells in the menu."
)

_made_by_cell: dict[str, tuple[str, list["Explorer"]]] = {}  # the cell's last run, and what it made


class Frames(NamedTuple):
    """A scene with a frame for every k, for a page that has no kernel."""

    html: str  # shows the frame for k = 3 inside any element that has data-k="3"
    backdrops: tuple[str, ...]  # CSS rules. Many scenes share one, and a page needs each once.
    sentences: dict[int, str]


class Explorer(widgets.VBox):  # type: ignore[misc]
    """Calls `draw(ks, **values)` for a new scene whenever a control other than k changes.

    With `current_k_first`, the k that is showing is drawn first, and the rest once it is seen.
    `is_large` does that for the first drawing too. `dragged` names the sliders that follow the
    pointer on the first panel: across, then up.
    """

    _dom_classes: list[str]
    _scripts: tuple[str, ...] = "pointer.js", "explorer.js"

    def __init__(
        self,
        controls: dict[str, Any],
        draw: Callable[..., Scene],
        current_k_first: bool = False,
        is_large: bool = False,
        dragged: Sequence[str] = (),
    ) -> None:
        self.controls, self.ks = controls, range(1, controls["k"].max + 1)
        self._draw = draw
        self._current_k_first, self._dragged = current_k_first, list(dragged)
        self._is_following_pointer = False
        self._drawn_for = self._values()
        self._scene = draw([controls["k"].value] if is_large else self.ks, **self._drawn_for)
        self._still_name = "knn-still-" + _stable_id(self.caption)

        ids = _claim_model_ids(self)
        self._script = _part("knn-unseen", next(ids), self._script_html())
        self._backdrops, self._sheet = _part("knn-unseen", next(ids)), _part("knn-sheet", next(ids))
        self._notice = _part("knn-notice", None, f'<p class="knn-no-kernel">{NO_KERNEL}</p>')
        self._messages = widgets.Text(_dom_classes=["knn-messages"])
        self._show()
        # k comes last, next to the picture, so that the two fit a short window together.
        others = [control for name, control in controls.items() if name != "k"]
        self._panel = widgets.HBox([*others, controls["k"]], _dom_classes=["knn-controls"])
        unseen = [self._script, self._backdrops, self._messages]
        super().__init__([*unseen, self._notice, self._panel, self._sheet])
        self.add_class("knn-explorer")._note_k()

        controls["k"].observe(self._note_k, "value")
        controls["k"].observe(self._complete, "value")
        for control in others:
            control.observe(self._redraw, "value")
        self._messages.observe(self._hear_browser, "value")

    @property
    def caption(self) -> str:
        """The sentence that is showing."""
        return self._scene.sentences[self.controls["k"].value]

    def describe_controls(self) -> list[Control]:
        """Each control as plain data, with the value that it has now."""
        return [as_plain_data(name, control) for name, control in self.controls.items()]

    def frames(self, **values: Any) -> Frames:
        """The scene with some controls, other than k, at other values. No control is moved."""
        for name in values:
            checks.check_choice("control", name, self._drawn_for)
        scene = self._draw(self.ks, **self._values() | values)
        return Frames(scene.html(), scene.backdrops(), scene.sentences)

    def stylesheet(self) -> str:
        """The CSS that lays out `frames`, and shows the one frame that data-k names."""
        return read_part("explorer.css") + _frame_rules(self.ks, '[data-k="{k}"]')

    def place_of(self, name: str, value: float) -> tuple[str, float] | None:
        """For a slider that follows the pointer: "x" or "y", and where this value lies.

        That is a share of the first panel's width from the left, or of its height from the top.
        """
        if name not in self._dragged:
            return None
        axis, backdrop = self._dragged.index(name), self._scene.panels[0].backdrop
        assert backdrop
        shares = backdrop.to_pixels(np.full(2, value)) / [backdrop.width, HEIGHT]
        return "xy"[axis], float(shares[axis])

    def _values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items() if name != "k"}

    def _script_html(self) -> str:
        # Where the script cannot run, the kernel names the frame instead: see _note_k.
        css = self.stylesheet() + _frame_rules(self.ks, ".knn-at-{k}:not([data-k])")
        script = html.escape("".join(map(read_part, self._scripts)))
        return (
            f'<style data-still=".{self._still_name}" lang="{current_language()}" '
            f'onload="{script}">{css}</style><p role="status"></p>'
        )

    def _note_k(self, change: object = None) -> None:
        others = [name for name in self._dom_classes if not name.startswith("knn-at-")]
        self._dom_classes = [*others, f"knn-at-{self.controls['k'].value}"]

    def _redraw(self, change: object = None) -> None:
        if not self._is_following_pointer and self._values() != self._drawn_for:
            self._draw_for(self._values(), one_k=self._current_k_first)

    def _complete(self, change: object = None) -> None:
        if len(self._scene.sentences) < len(self.ks):
            self._draw_for(self._drawn_for)

    def _draw_for(self, values: dict[str, Any], one_k: bool = False) -> None:
        self._scene = self._draw([self.controls["k"].value] if one_k else self.ks, **values)
        self._drawn_for = values
        self._show()

    def _show(self) -> None:
        self._backdrops.value = f"<style>{''.join(self._scene.backdrops())}</style>"
        self._sheet.value = self._scene.html()

    def _hear_browser(self, change: object) -> None:
        """The script reports the pointer, or that it has shown the one frame that it was sent."""
        message = json.loads(self._messages.value)
        if "pointer" in message:
            self._follow_pointer(*message["pointer"])
        else:
            self._complete()

    def _follow_pointer(self, x: float, y: float, is_down: bool) -> None:
        backdrop = self._scene.panels[0].backdrop
        assert backdrop
        place = backdrop.to_data(np.array([x * backdrop.width, y * HEIGHT])).tolist()
        moved = {name: self.controls[name].nearest(at) for name, at in zip(self._dragged, place)}
        if (values := self._values() | moved) != self._drawn_for:
            self._draw_for(values)
        self._is_following_pointer = True
        for name, value in moved.items():
            with (slider := self.controls[name]).hold_sync():
                # Or the browser would send back each value, late, and pull the query backwards.
                slider.continuous_update, slider.value = not is_down, value
        self._is_following_pointer = False

    def _close_all(self) -> None:
        for widget in (self, *self.children, *self.controls.values()):
            for part in (widget, widget.layout, getattr(widget, "style", None)):
                if part is not None:
                    part.close()

    def _ipython_display_(self) -> None:
        """A still picture that any viewer can show, then the widget, which hides it."""
        display(still_output(self._scene, self.controls["k"].value, self._still_name), raw=True)
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        display({"application/vnd.jupyter.widget-view+json": view, "text/plain": ""}, raw=True)

    def __repr__(self) -> str:
        return self.caption


def _claim_model_ids(explorer: Explorer) -> Iterator[str | None]:
    """Ids for an explorer's large parts, which are the same each time that its cell is run.

    JupyterLab saves every widget that a notebook ever had, unless it was closed or a new one took
    its id. So the cell's earlier explorers are closed, and yesterday's are overwritten.
    """
    request = getattr(get_ipython(), "parent_header", None) or {}
    cell = request.get("metadata", {}).get("cellId")
    if not cell:
        return iter([None] * 3)
    run = request["header"]["msg_id"]
    last_run, made = _made_by_cell.get(cell, (run, []))
    while made and last_run != run:
        made.pop()._close_all()
    made.append(explorer)
    _made_by_cell[cell] = run, made
    return (_stable_id(f"{cell} {len(made)} {part}") for part in range(3))


def _part(name: str, model_id: str | None, value: str = "") -> widgets.HTML:
    return widgets.HTML(value, model_id=model_id, _dom_classes=[name])


def _frame_rules(ks: Iterable[int], selector: str) -> str:
    # --k goes on the few parents of the many .knn-from, which would each be tried on every rule.
    rules = "{at} svg,{at} tbody{{--k:{k}}}{at} .k{k}{{display:revert}}"  # not translated: CSS
    return "".join(rules.format(at=selector.format(k=k), k=k) for k in ks)


def read_part(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _stable_id(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]
