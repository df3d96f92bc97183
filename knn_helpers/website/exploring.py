"""An explorer for a page with no kernel: its scenes made in advance, and its pictures for paper."""

import base64
import gzip
import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..explorers.controls import Control
from ..explorers.explorer import Explorer, Frames
from ..support import checks
from ..support.errors import InputError
from ..support.language import tr
from .markup import parse, render

MOST_SCENES = 1000  # of one explorer. Each is a few kilobytes, or some tens for a map.


@dataclass
class Exploring:
    """The explorers of one page, and the styles that they share."""

    controls: list[Control] = field(default_factory=list)  # of the latest explorer
    _stylesheet: str = ""
    _backdrops: dict[str, None] = field(default_factory=dict)  # those that need no script
    _pictured: dict[frozenset[Any], Frames] = field(default_factory=dict)  # of the latest explorer

    @property
    def css(self) -> str:
        return self._stylesheet + "".join(self._backdrops)

    def html(self, explorer: Explorer, settings: Mapping[str, Any]) -> str:
        """`settings` may have "offer" and "paper": see docs/website.md."""
        self.controls, self._pictured = explorer.describe_controls(), {}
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
            controls=[(each, _index(each, each.value), _places(explorer, each)) for each in shown],
            fixed=[(control.label, _text(control)) for control in fixed],
            is_cut_down=any(each != self.named(each.name) for each in offered),
            first=self._picture(explorer, {}),
            pictures=pictures,
            packed=self._scenes(explorer, [each for each in shown if each is not k]),
        )

    def named(self, name: str) -> Control:
        names = [control.name for control in self.controls]
        checks.check_choice("control", name, names)
        return self.controls[names.index(name)]

    def _offered(self, offer: Mapping[str, Any]) -> list[Control]:
        """The controls other than k, cut down to these choices and the one that they start at."""
        offered = []
        for control in sorted(map(self.named, offer), key=self.controls.index):
            if (values := offer[control.name]) != "all":
                listed = values if isinstance(values, list) else [values]
                kept = {_index(control, value) for value in [control.value, *listed]}
                control = control._replace(choices=[control.choices[n] for n in sorted(kept)])
            if control.name != "k" and len(control.choices) > 1:
                offered.append(control)
        if (count := math.prod(len(control.choices) for control in offered)) > MOST_SCENES:
            raise InputError(
                tr(
                    "The offer makes {count:,} combinations, and a page has room for "
                    "{most:,}. List fewer values.",
                    count=count,
                    most=MOST_SCENES,
                )
            )
        return offered

    def _scenes(self, explorer: Explorer, offered: Sequence[Control]) -> dict[str, Any]:
        """Each scene under the numbers of its choices, such as "0,2", and the backdrops to add."""
        scenes, backdrops = {}, dict[str, int]()
        combinations = itertools.product(*(range(len(control.choices)) for control in offered))
        # Explorers remember their last work for the later controls, so those change least often.
        for numbers in sorted(combinations, key=lambda numbers: numbers[::-1]):
            values = self._values({c.name: c.choices[n][1] for c, n in zip(offered, numbers)})
            frames = self._pictured.get(values) or explorer.frames(**dict(values))
            scenes[",".join(map(str, numbers))] = {
                "html": _pack(frames.html),
                "needs": [
                    backdrops.setdefault(css, len(backdrops))
                    for css in frames.backdrops
                    if css not in self._backdrops
                ],
            }
        return {"scenes": scenes, "backdrops": [_pack(css) for css in backdrops]}

    def _values(self, changes: Mapping[str, Any]) -> frozenset[tuple[str, Any]]:
        """What decides a scene: every control but k."""
        return frozenset(
            (control.name, changes.get(control.name, control.value))
            for control in self.controls
            if control.name != "k"
        )

    def _picture(self, explorer: Explorer, changes: Mapping[str, Any]) -> dict[str, Any]:
        """One frame, which shows without any script."""
        moved = {control.name: control for control in self.controls}
        for name, value in changes.items():
            control = self.named(name)
            moved[name] = control._replace(value=control.choices[_index(control, value)][1])
        k = moved["k"].value
        values = self._values({name: control.value for name, control in moved.items()})
        frames = self._pictured.get(values) or explorer.frames(**dict(values))
        self._pictured[values] = frames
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


def _index(control: Control, value: Any) -> int:
    values = [each for _, each in control.choices]
    if value not in values:
        listed = values if len(values) < 12 else [*values[:3], "...", values[-1]]
        raise InputError(
            tr(
                "{name!r} cannot be {value!r}. It can be one of {values}.",
                name=control.name,
                value=value,
                values=listed,
            )
        )
    return values.index(value)


def _text(control: Control) -> str:
    return control.choices[_index(control, control.value)][0]


def _places(explorer: Explorer, control: Control) -> dict[str, Any] | None:
    """Where in the picture each choice puts the star, if this control moves it."""
    places = [at for _, value in control.choices if (at := explorer.place_of(control.name, value))]
    return {"axis": places[0][0], "at": [round(at, 4) for _, at in places]} if places else None


def _pack(text: str) -> str:
    """Unpacked, the scenes of one lesson come to tens of megabytes."""
    return base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()
