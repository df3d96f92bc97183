"""Everything that an explorer shows, for every k at once, and the same as HTML.

An element of class "k3" is shown only while k is 3. One with "--from: 3" counts from k = 3 up.
"""

import html
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from matplotlib.lines import Line2D

from ..support.checks import Floats
from ..support.display import escape
from ..support.language import current_language, tr, tr_plural
from .backdrop import HEIGHT, Backdrop, Box
from .shapes import Shape, icon

GRIP = 30  # how near to the query a finger must land to drag it, in pixels


class Layer(NamedTuple):
    """Shapes that are shown always, or only at one k, or from one k upwards."""

    shapes: Sequence[Shape]
    only_k: int | None = None
    from_k: int | None = None

    def is_shown(self, k: int) -> bool:
        return self.only_k in (None, k) and k >= (self.from_k or 0)

    def svg(self) -> str:
        when = f' class="knn-frame k{self.only_k}"' if self.only_k else ""
        when += f' class="knn-from" style="--from:{self.from_k}"' if self.from_k else ""
        return f"<g{when}>{''.join(shape.svg() for shape in self.shapes)}</g>"


@dataclass
class Panel:
    """One picture: layers over a backdrop. They are cut off at the edge of `box`."""

    about: str  # for someone who cannot see it
    width: int
    box: Box
    layers: list[Layer]
    backdrop: Backdrop | None = None
    query: Floats | None = None  # its pixel, if the pointer can move it

    @classmethod
    def over(cls, backdrop: Backdrop, about: str, layers: list[Layer]) -> "Panel":
        return cls(about, backdrop.width, backdrop.box, layers, backdrop)

    def html(self) -> str:
        left, top, width, height = self.box
        classes, grip = ["knn-panel", self.backdrop.name if self.backdrop else ""], ""
        if self.query is not None:
            x, y = self.query.round(1)
            classes.append("knn-target")
            grip = f'<circle class="knn-grip" cx="{x}" cy="{y}" r="{GRIP}" fill="transparent"/>'
        return (
            f'<svg class="{" ".join(classes)}" style="--width:{self.width}" role="img" '
            f'aria-label="{html.escape(self.about)}" viewBox="0 0 {self.width} {HEIGHT}">'
            f'<svg x="{left}" y="{top}" width="{width}" height="{height}" aria-hidden="true" '
            f'viewBox="{left} {top} {width} {height}">'
            f"{''.join(layer.svg() for layer in self.layers)}</svg>{grip}</svg>"
        )


@dataclass
class Listing:
    """A table whose first k rows vote. Its cells are HTML."""

    headings: list[str]
    rows: list[list[str]]

    def html(self, ks: Iterable[int]) -> str:
        caption = _frames("span", {k: _who_votes(k) for k in ks})
        headings = "".join(f'<th scope="col">{heading}</th>' for heading in self.headings)
        rows = "".join(
            f'<tr class="knn-from" style="--from:{place}"><th scope="row">{first}</th>'
            f"<td>{'</td><td>'.join(rest)}</td></tr>"
            for place, (first, *rest) in enumerate(self.rows, 1)
        )
        return (
            f'<table class="knn-listing"><caption>{caption}</caption>'
            f"<thead><tr>{headings}</tr></thead><tbody>{rows}</tbody></table>"
        )


@dataclass
class Scene:
    sentences: dict[int, str]  # for each k
    panels: list[Panel]
    legend: list[Line2D]
    listing: Listing | None = None

    def html(self) -> str:
        legend = "".join(
            f"<li>{icon(entry)}{escape(str(entry.get_label()))}</li>" for entry in self.legend
        )
        legend_name = html.escape(tr("Legend"))
        width = sum(panel.width for panel in self.panels)
        # The last two classes keep MathJax away from a label such as "$5-$10".
        return (
            f'<div class="knn-scene tex2jax_ignore mathjax_ignore" lang="{current_language()}">'
            f'<div class="knn-pictures" style="--width:{width}">'
            f'<ul class="knn-legend" aria-label="{legend_name}">{legend}</ul>'
            f'<div class="knn-panels">{"".join(panel.html() for panel in self.panels)}</div>'
            f'<div class="knn-sentence">{_frames("p", self.sentences)}</div></div>'
            f"{self.listing.html(self.sentences) if self.listing else ''}</div>"
        )

    def backdrops(self) -> tuple[str, ...]:
        """The CSS rules that put the backdrops behind the panels."""
        return tuple(panel.backdrop.css for panel in self.panels if panel.backdrop)


def _frames(tag: str, texts: dict[int, str]) -> str:
    return "".join(
        f'<{tag} class="knn-frame k{k}">{escape(text)}</{tag}>' for k, text in texts.items()
    )


def _who_votes(k: int) -> str:
    return tr_plural(
        "Nearest first. The first row votes.", "Nearest first. The first {count} rows vote.", k
    )
