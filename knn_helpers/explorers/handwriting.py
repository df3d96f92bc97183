"""The digit explorer: a drawing or a test picture, its nearest pictures, and their vote."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from .. import core
from ..dataset import Dataset
from ..plots import plane
from ..plots.label_text import short_names, with_commas
from ..plots.pictures import BLACK, SIDE, as_pictures
from ..plots.style import COLOURS
from ..support.checks import Floats
from ..support.language import tr
from . import captions, controls
from .backdrop import HEIGHT
from .explorer import Explorer
from .pad import DrawingExplorer
from .scene import Layer, Panel, Scene
from .shapes import Lines, Pixels, Shape, TextShape
from .strokes import as_pixels

LARGEST_K, IN_A_LINE = 15, 5  # pictures
MOST_TEST_PICTURES = 50
FARTHEST_MOVE = 2  # pixels
LARGE, SMALL, TOP = 192, 64, 36  # the sides of the query and of a voter, and the room above them
CORNERS = np.array(
    [[0, 0], [1, 0], [1, 1], [0, 1], [0, 0], [1, 0]]
)  # on past the start, to close it


def digits(train: Dataset, test: Dataset, k: int = 3) -> Explorer:
    """Draw a digit, or pick a picture from `test` and move it. Pictures from `train` vote.

    Each row is a picture of 8 x 8 pixels from 0 to 16, as in scikit-learn's digits.
    """
    plane.check_rows(train, "train")
    plane.check_rows(test, "test")
    pictures, queries = as_pictures(train.features), as_pictures(test.features)
    table, (numbers, classes) = train.features.to_numpy(), plane.classes_of(train)
    labels, row_names = np.array(short_names(classes, 6))[numbers], train.labels.index.astype(str)
    last = min(len(test), MOST_TEST_PICTURES) - 1
    inputs = {
        "picture": controls.whole_slider(tr("test picture"), 0, 0, last),
        "right": controls.whole_slider(tr("move right"), 0, -FARTHEST_MOVE, FARTHEST_MOVE),
        "down": controls.whole_slider(tr("move down"), 0, -FARTHEST_MOVE, FARTHEST_MOVE),
        "k": controls.k_slider(k, LARGEST_K, min(len(train), LARGEST_K)),
    }
    listed = inputs["k"].max

    def draw(
        ks: Sequence[int], picture: int, right: int, down: int, strokes: Sequence[Any] = ()
    ) -> Scene:
        if strokes:
            query = as_pixels([np.array(points) for points in strokes]).reshape(SIDE, SIDE)
            title, opening = tr("your drawing"), str(captions.DRAWING)
        else:
            query = _moved(queries[picture], right, down)
            title = tr("test picture {number}", number=picture)
            caption = captions.moved_digit if right or down else captions.picked_digit
            opening = caption(picture, str(test.labels.iloc[picture]))
        distances = core.distances(query.ravel(), table)
        # One more than is listed, to see whether the last voter only just got in.
        rows = core.nearest(distances, min(listed + 1, len(train)))
        # Without quotation marks, a vote would read "3 for 6".
        quoted = [tr("“{label}”", label=label) for label in labels[rows]]
        votes = captions.votes(ks, quoted, distances[rows], list(row_names[rows]))
        rows = rows[:listed]
        panels = [
            _query_panel(query, title),
            _voters_panel(pictures[rows], labels[rows].tolist(), distances[rows]),
        ]
        return Scene({k: f"{opening} {vote}" for k, vote in votes.items()}, panels, [])

    return DrawingExplorer(inputs, draw)


def _moved(picture: Floats, right: int, down: int) -> Floats:
    """Ink that goes over the edge is lost, and white comes in behind."""
    top, left = FARTHEST_MOVE - down, FARTHEST_MOVE - right
    return np.pad(picture, FARTHEST_MOVE)[top : top + SIDE, left : left + SIDE]


def _query_panel(query: Floats, title: str) -> Panel:
    width = LARGE + 16
    shapes = [TextShape((width / 2, TOP / 2), title), *_framed(query, np.array([8, TOP]), LARGE)]
    return Panel(tr("The query, as 8 by 8 pixels."), width, (0, 0, width, HEIGHT), [Layer(shapes)])


def _voters_panel(pictures: Floats, labels: list[str], distances: Floats) -> Panel:
    across, down = SMALL + 16, SMALL + 36
    width = across * IN_A_LINE
    layers = [Layer([TextShape((width / 2, TOP / 2), tr("nearest first: label (distance)"))])]
    for place, (picture, label, distance) in enumerate(zip(pictures, labels, distances)):
        line, column = divmod(place, IN_A_LINE)
        corner = np.array([8 + across * column, TOP + down * line])
        words = TextShape(corner + [SMALL / 2, SMALL + 16], f"{label} ({distance:.0f})", 18)
        frame = Lines([corner - 3 + CORNERS * (SMALL + 6)], COLOURS[0], width=5)
        layers += [
            Layer([*_framed(picture, corner, SMALL), words]),
            Layer([frame], from_k=place + 1),
        ]
    about = tr(
        "The nearest training pictures. Their labels, nearest first, are {labels}. Those that "
        "vote have a thick frame.",
        labels=with_commas(labels),
    )
    return Panel(about, width, (0, 0, width, HEIGHT), layers)


def _framed(picture: Floats, corner: Floats, side: int) -> Iterator[Shape]:
    yield Pixels(corner, side, picture / BLACK)
    yield Lines([corner + CORNERS * side], COLOURS[-1], width=1)
