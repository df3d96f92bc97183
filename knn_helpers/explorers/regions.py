"""The coloured regions of a decision map: a prediction for every cell of a grid, outlined."""

from typing import Any

import numpy as np
from contourpy import LineType, contour_generator
from scipy.ndimage import find_objects

from ..plots.style import INK, class_mark
from ..support.checks import Floats, Rows
from .backdrop import Backdrop, Box
from .shapes import Lines

# Noise can make a map of specks, which would take megabytes. Such a map is drawn more coarsely.
CORNERS_IN_ALL_FRAMES, CORNERS_IN_ANY_FRAME = 60_000, 1200


def grid(backdrop: Backdrop, cells: int, one_feature: bool) -> Floats:
    """The middle of each cell of the axes, line by line from the top."""
    left, top, width, height = backdrop.box
    steps = (np.arange(cells) + 0.5) / cells
    mesh = np.meshgrid(left + steps * width, [top] if one_feature else top + steps * height)
    return backdrop.to_data(np.stack(mesh, axis=-1).reshape(-1, 2)) * [1, not one_feature]


def outlines(winners: Rows, cells: int, box: Box, frames: int) -> list[Lines]:
    """One tinted shape for each class that wins any cell. `frames` maps share the page."""
    whole = classes = winners.reshape(-1, cells)
    step = 1
    while _corners(classes) > max(CORNERS_IN_ALL_FRAMES / frames, CORNERS_IN_ANY_FRAME):
        step += 1
        classes = whole[step // 2 :: step, step // 2 :: step]
    cell = step * np.divide(box[2:], whole.shape[::-1])
    # Two more cells all round take the outlines' outer edges out of sight.
    classes = np.pad(classes, 2, "edge").astype(np.intp)
    shapes = []
    for number, place in enumerate(find_objects(classes + 1)):
        if place is not None:
            loops = _loops(np.pad(classes[place] == number, 1))
            corner = box[:2] + (np.array([place[1].start, place[0].start]) - 2.5) * cell
            tint = class_mark(number)["color"] + "33"
            shapes.append(Lines([corner + loop * cell for loop in loops], INK + "55", 1, tint))
    return shapes


def _corners(classes: Rows) -> int:
    """How often a border turns."""
    changes = classes[1:] != classes[:-1]
    return int(np.count_nonzero(changes[:, 1:] != changes[:, :-1]))


def _loops(inside: np.ndarray) -> list[Floats]:
    """The borders of the cells that are inside, without the points where they go straight on."""
    tracer: Any = contour_generator(z=inside, line_type=LineType.ChunkCombinedOffset)
    (points,), (offsets,) = tracer.lines(0.5)
    turns = np.ones(len(points), dtype=np.bool_)
    turns[1:-1] = np.diff(points, 2, axis=0).any(axis=1)
    turns[offsets[:-1]] = turns[offsets[1:] - 1] = True
    return np.split(points[turns], turns.cumsum()[offsets[1:-1] - 1])
