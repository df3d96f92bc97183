"""What an explorer's picture is made of. Places are in pixels, from a panel's top left.

Each shape can write itself as SVG, for the browser, and draw itself for the still picture.
"""

import base64
import html
import io
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.image import imsave
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.transforms import Affine2D

from ..plots.style import INK
from ..support.checks import Floats

DPI = 100
POINT = DPI / 72  # matplotlib gives sizes in points
TEXT_SIZE = 16


@dataclass(frozen=True)
class Lines:
    """Lines through points. With a `fill` they are loops, and a loop in a loop is a hole."""

    lines: Sequence[Floats]
    colour: str = INK
    width: float = 1.3
    fill: str | None = None  # "#rrggbbaa"
    dashed: bool = False

    def svg(self) -> str:
        # Whole steps from point to point are the shortest to write. Ten steps make a pixel.
        points = np.rint(10 * np.concatenate(self.lines)).astype(int)
        sizes = np.array([len(line) for line in self.lines])
        starts = sizes.cumsum() - sizes
        steps = np.diff(points, axis=0, prepend=0)
        steps[starts] = points[starts]
        form = "".join("M%d %dl" + "%d %d " * (size - 1) for size in sizes.tolist())
        path = (form % tuple(steps.ravel().tolist())).replace(" -", "-")
        dashes = f' stroke-dasharray="{37 * self.width:g} {16 * self.width:g}"' * self.dashed
        return (
            f'<path transform="scale(.1)" d="{path}" fill="{self.fill or "none"}" '
            f'stroke="{self.colour}" stroke-width="{10 * self.width:g}"{dashes}/>'
        )

    def draw(self, ax: Axes) -> None:
        path = Path.make_compound_path(*map(Path, self.lines))
        look: dict[str, Any] = {"lw": self.width / POINT, "ls": "--" if self.dashed else "-"}
        ax.add_artist(PathPatch(path, fc=self.fill or "none", ec=self.colour, zorder=2, **look))


@dataclass(frozen=True)
class Marks:
    """One marker at each point. `mark` is as in plots/style.py."""

    points: Floats
    mark: dict[str, Any]

    def svg(self) -> str:
        outline, look = _marker(tuple(self.mark.items()))
        path = "".join(f"M{x:.1f} {y:.1f}{outline}" for x, y in self.points.tolist())
        return f'<path d="{path}" {look}/>' if path else ""

    def draw(self, ax: Axes) -> None:
        ax.plot(*self.points.T, **{"ls": "", **self.mark})


class ManyMarks(Marks):
    """The same, with the marker described only once. It needs an SVG file of its own."""

    def svg(self) -> str:
        outline, look = _marker(tuple(self.mark.items()))
        name = f"mark{zlib.crc32((outline + look).encode())}"
        points = ("%.1f,%.1f " * len(self.points)) % tuple(self.points.ravel().tolist())
        # The two ends of the unseen line get no marker.
        return (
            f'<marker id="{name}" overflow="visible"><path d="M0 0{outline}" {look}/></marker>'
            f'<polyline points="0,0 {points}0,0" fill="none" marker-mid="url(#{name})"/>'
        )


@dataclass(frozen=True)
class TextShape:
    """A short text with a white edge, whose middle or end is at a point."""

    place: Floats | tuple[float, float]
    text: str
    size: float = TEXT_SIZE
    anchor: Literal["middle", "end"] = "middle"
    upright: bool = False

    def svg(self) -> str:
        place = f"translate({self.place[0]:.1f} {self.place[1]:.1f})" + "rotate(-90)" * self.upright
        text = html.escape("".join(c if c.isprintable() else " " for c in self.text))
        return (
            f'<text transform="{place}" font-size="{self.size:.1f}" text-anchor="{self.anchor}" '
            f'dy=".35em" font-family="DejaVu Sans,sans-serif" fill="{INK}" stroke="#fff" '
            f'stroke-width="3" paint-order="stroke">{text}</text>'
        )

    def draw(self, ax: Axes) -> None:
        look: dict[str, Any] = {
            "ha": "center" if self.anchor == "middle" else "right",
            "va": "center",
            "rotation": 90 * self.upright,
            "path_effects": [withStroke(linewidth=2, foreground="white")],
        }
        ax.text(self.place[0], self.place[1], self.text, size=self.size / POINT, color=INK, **look)


@dataclass(frozen=True)
class Pixels:
    """A small square picture whose top left is at `corner`. `ink` runs from 0 to 1, for black."""

    corner: Floats
    side: float
    ink: Floats

    def svg(self) -> str:
        # As an image, since a browser is slow to lay out a shape for each pixel.
        file, (left, top) = io.BytesIO(), self.corner
        no_version = {"Software": ""}  # not translated: a key in the PNG
        imsave(file, self._colours(), format="png", metadata=no_version)
        return (
            f'<image x="{left:g}" y="{top:g}" width="{self.side:g}" height="{self.side:g}" '
            f'href="data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"/>'
        )

    def draw(self, ax: Axes) -> None:
        (left, top), (right, bottom) = self.corner, self.corner + self.side
        ax.imshow(self._colours(), extent=(left, right, bottom, top), aspect="auto")

    def _colours(self) -> Any:
        return np.dstack([255 * (1 - self.ink)] * 3).round().astype(np.uint8)


Shape = Lines | Marks | TextShape | Pixels


def icon(entry: Line2D) -> str:
    """A legend's entry as a small picture that stands in a line of text."""
    drawn = Marks(np.zeros((1, 2)), mark_of(entry)).svg()
    if entry.get_linestyle() != "None":  # not translated: matplotlib's word
        drawn += line_like(np.array([[-11.0, 0], [11, 0]]), entry).svg()
    return f'<svg class="knn-icon" viewBox="-11 -11 22 22" aria-hidden="true">{drawn}</svg>'


def mark_of(line: Line2D) -> dict[str, Any]:
    """The marker that matplotlib would put on this line."""
    return {
        "marker": line.get_marker(),
        "ms": line.get_markersize(),
        "mfc": line.get_markerfacecolor(),
        "mec": line.get_markeredgecolor(),
        "mew": line.get_markeredgewidth(),
        "alpha": line.get_alpha(),
    }


def line_like(points: Floats, entry: Line2D) -> Lines:
    """A line that looks like the legend's entry."""
    width = POINT * entry.get_linewidth()
    return Lines([points], to_hex(entry.get_color()), width, dashed=entry.is_dashed())


@lru_cache(maxsize=500)
def _marker(mark: tuple[tuple[str, Any], ...]) -> tuple[str, str]:
    """The marker's outline as SVG steps from its centre, and its colours as SVG attributes."""
    line = Line2D([], [], **dict(mark))
    size, style = POINT * line.get_markersize(), MarkerStyle(line.get_marker())
    if line.get_marker() == "o":
        r = round(size / 2, 1)
        outline = f"m-{r} 0a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0-{2 * r} 0"
    else:
        outline, pen = "", np.zeros(2)
        to_pixels = style.get_transform() + Affine2D().scale(size, -size)
        for point, code in style.get_path().iter_segments(to_pixels):
            if code == Path.CLOSEPOLY:
                outline += "z"
            else:
                x, y = point - pen
                outline += f"{'m' if code == Path.MOVETO else 'l'}{x:.1f} {y:.1f}"
                pen = point
    fill = line.get_markerfacecolor()
    look = (
        f'fill="{fill if fill == "none" else to_hex(fill)}" '
        f'stroke="{to_hex(line.get_markeredgecolor())}" '
        f'stroke-width="{POINT * line.get_markeredgewidth():.1f}"'
    )
    return outline, look + (f' opacity="{line.get_alpha()}"' if line.get_alpha() else "")
