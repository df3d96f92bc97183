"""An explorer for a page with no kernel: its scenes made in advance, and its pictures for paper."""

import base64
import gzip
import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..explorers.controls import Control
from ..explorers.explorer import Explorer
from ..support.errors import InputError
from .markup import parse, render

MOST_SCENES = 1000  # of one explorer. Each is a few kilobytes, or some tens for a map.


@dataclass
class Exploring:
    """The explorers of one page, and the styles that they share."""

    controls: list[Control] = field(default_factory=list)  # of the latest explorer
    _stylesheet: str = ""
    _backdrops: dict[str, None] = field(default_factory=dict)  # those that need no script

    @property
    def css(self) -> str:
        return self._stylesheet + "".join(self._backdrops)

    def html(self, explorer: Explorer, settings: Mapping[str, Any]) -> str:
        """`settings` may have "offer" and "paper": see docs/website.md."""
        self.controls = explorer.describe_controls()
        # The longer of two stylesheets is the same one, for more values of k.
        self._stylesheet = max(self._stylesheet, explorer.stylesheet(), key=len)
        (k,) = (control for control in self.controls if control.name == "k")
        offered = self._offered(settings.get("offer", {}))
        names = [control.name for control in offered]
        fixed = [control for control in self.controls if control.name not in ["k", *names]]
        shown = [control for control in [*offered, k] if len(control.choices) > 1]
        pictures = [self._picture(explorer, each) for each in settings.get("paper") or [{}]]
        return render(
            "explorer.html",
            k=k.value,
            controls=[(each, _start(each), _places(explorer, each)) for each in shown],
            fixed=[(control.label, _text(control)) for control in fixed],
            is_cut_down=any(each != self.named(each.label) for each in offered),
            first=self._picture(explorer, {}),
            pictures=pictures,
            packed=self._scenes(explorer, [each for each in shown if each is not k]),
        )

    def named(self, label: str) -> Control:
        labels = [control.label for control in self.controls]
        if label not in labels:
            raise InputError(f"The explorer has no control called {label!r}. It has {labels}.")
        return self.controls[labels.index(label)]

    def _offered(self, offer: Mapping[str, Any]) -> list[Control]:
        """The controls other than k, cut down to these choices and the one that they start at."""
        wanted = {self.named(label).name: texts for label, texts in offer.items()}
        offered = []
        for control in self.controls:
            if control.name == "k" or not (texts := wanted.get(control.name)):
                continue
            if texts != "all":
                listed = texts if isinstance(texts, list) else [texts]
                kept = {_start(control), *(_index(control, text) for text in listed)}
                control = control._replace(choices=[control.choices[n] for n in sorted(kept)])
            if len(control.choices) > 1:
                offered.append(control)
        if (count := math.prod(len(control.choices) for control in offered)) > MOST_SCENES:
            raise InputError(
                f"The offer makes {count:,} combinations, and a page has room for "
                f"{MOST_SCENES:,}. List fewer values."
            )
        return offered

    def _scenes(self, explorer: Explorer, offered: Sequence[Control]) -> dict[str, Any]:
        """Each scene under the numbers of its choices, such as "0,2", and the backdrops to add."""
        scenes, backdrops = {}, dict[str, int]()
        combinations = itertools.product(*(range(len(control.choices)) for control in offered))
        # Explorers remember their last work for the later controls, so those change least often.
        for numbers in sorted(combinations, key=lambda numbers: numbers[::-1]):
            frames = explorer.frames(**{c.name: c.choices[n][1] for c, n in zip(offered, numbers)})
            scenes[",".join(map(str, numbers))] = {
                "html": _pack(frames.html),
                "needs": [
                    backdrops.setdefault(css, len(backdrops))
                    for css in frames.backdrops
                    if css not in self._backdrops
                ],
            }
        return {"scenes": scenes, "backdrops": [_pack(css) for css in backdrops]}

    def _picture(self, explorer: Explorer, changes: Mapping[str, Any]) -> dict[str, Any]:
        """One frame, which shows without any script."""
        moved = {control.name: control for control in self.controls}
        for label, text in changes.items():
            control = self.named(label)
            moved[control.name] = control._replace(value=control.choices[_index(control, text)][1])
        k = moved["k"].value
        frames = explorer.frames(**{name: c.value for name, c in moved.items() if name != "k"})
        self._backdrops |= dict.fromkeys(frames.backdrops)
        scene = parse(frames.html)
        for other_frame in scene.select(f".knn-frame:not(.k{k})"):
            other_frame.decompose()
        return {
            "k": k,
            "html": str(scene),
            "is_wide": len(scene.select(".knn-panel")) > 1,
            "settings": [(control.label, _text(control)) for control in moved.values()],
        }


def _index(control: Control, wanted: Any) -> int:
    """Which choice shows this text, or on a slider, this number."""
    if isinstance(wanted, bool):  # YAML reads yes and no so
        wanted = control.choices[wanted][0] if control.kind == "switch" else str(wanted)
    for number, (text, value) in enumerate(control.choices):
        if text == str(wanted) or control.kind == "slider" and value == wanted:
            return number
    texts = [text for text, _ in control.choices]
    listed = texts if len(texts) < 12 else [*texts[:3], "...", texts[-1]]
    raise InputError(f"{control.label!r} cannot be {wanted!r}. It can be {', '.join(listed)}.")


def _start(control: Control) -> int:
    return [value for _, value in control.choices].index(control.value)


def _text(control: Control) -> str:
    return control.choices[_start(control)][0]


def _places(explorer: Explorer, control: Control) -> dict[str, Any] | None:
    """Where in the picture each choice puts the star, if this control moves it."""
    places = [explorer.place_of(control.name, value) for _, value in control.choices]
    found = [place for place in places if place]
    return {"axis": found[0][0], "at": [round(at, 4) for _, at in found]} if found else None


def _pack(text: str) -> str:
    """Unpacked, the scenes of one lesson come to tens of megabytes."""
    return base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()
