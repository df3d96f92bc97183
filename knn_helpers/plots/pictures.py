"""Rows of 64 numbers, shown as the pictures that they are."""

import math
from collections.abc import Iterable
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from ..support import checks
from ..support.checks import Floats
from ..support.errors import InputError
from ..support.language import tr
from .style import COLOURS, WIDTH, drawing

SIDE = 8  # pixels
BLACK = 16  # the value of a pixel that is full of ink
IN_A_LINE, MOST_PICTURES = 5, 50


def digits(rows: Any, titles: Iterable[Any], ax: Axes | None = None) -> None:
    """Each row as a picture of 8 x 8 pixels, from 0 (white) to 16 (black), under its title."""
    texts = [str(title) for title in titles]
    if not 1 <= len(texts) <= MOST_PICTURES:
        raise InputError(
            tr(
                "Give from 1 to {most} titles, but not {titles:,}.",
                most=MOST_PICTURES,
                titles=len(texts),
            )
        )
    pictures = as_pictures(rows)
    if len(pictures) != len(texts):
        raise InputError(
            tr(
                "The number of rows is {rows:,}, but the number of titles is {titles}. Give one "
                "title for each row.",
                rows=len(pictures),
                titles=len(texts),
            )
        )
    about = tr("Pictures of 8 by 8 pixels, with these titles: {titles}.", titles="; ".join(texts))
    title_height = 1 + 1.8 * max(text.count("\n") + 1 for text in texts)
    across, down = SIDE + 2, SIDE + 1 + title_height
    width, height = across * IN_A_LINE, down * math.ceil(len(texts) / IN_A_LINE)
    with drawing(ax, about, WIDTH * height / width) as ax:
        for place, (picture, text) in enumerate(zip(pictures, texts)):
            line, column = divmod(place, IN_A_LINE)
            left, top = 1 + across * column, title_height + down * line
            extent = left, left + SIDE, top + SIDE, top
            ax.imshow(picture, cmap="gray_r", vmin=0, vmax=BLACK, extent=extent)
            ax.add_patch(Rectangle((left, top), SIDE, SIDE, fill=False, ec=COLOURS[-1]))
            ax.text(left + SIDE / 2, top - 0.5, text, ha="center", va="bottom")
        ax.set(xlim=(0, width), ylim=(height, 0))
        ax.set_axis_off()


def as_pictures(rows: Any) -> Floats:
    table, _ = checks.as_features(rows)
    if table.shape[1] != SIDE**2:
        raise InputError(
            tr(
                "A picture is a row of {pixels} numbers, but these rows have {width:,}.",
                pixels=SIDE**2,
                width=table.shape[1],
            )
        )
    if table.min() < 0 or table.max() > BLACK:
        raise InputError(
            tr(
                "A pixel is a number from 0 to {black}, but these run from {lowest:g} to "
                "{highest:g}.",
                black=BLACK,
                lowest=table.min(),
                highest=table.max(),
            )
        )
    return table.reshape(-1, SIDE, SIDE)
