"""A drawing as a row of 64 numbers, made to look like scikit-learn's digits.

Those are upright, centred and thick, and as high as their picture. Each pixel counts the ink in
a block of 4 x 4 finer dots. A drawing that is only shrunk is near to none of them.
"""

from collections.abc import Sequence

import numpy as np

from ..plots.pictures import SIDE
from ..support.checks import Floats

BLOCK = 4
DOTS = SIDE * BLOCK  # along each side
INKED_DOTS = 312  # the mean in those digits, so a short line gets a thicker pen than a long one
SIZE = np.array([14, 28])  # the width and height of the pen's path, in dots
NARROWEST = 0.3  # width over height. Stretching a narrower path would make a 1 of its wobbles.
STEEPEST = 0.8  # the most slant that is taken away: dots across for each dot down
POINTS = 150  # along the whole path


def as_pixels(strokes: Sequence[Floats]) -> Floats:
    """Each stroke is a table of points (x, y), with y downwards, in any unit."""
    path = _centred(_upright(_evenly_spaced(strokes)))
    down, across = np.indices((DOTS, DOTS)).reshape(2, -1, 1) + 0.5
    squares = ((across - path[:, 0]) ** 2 + (down - path[:, 1]) ** 2).min(axis=1)
    is_inked = squares <= np.sort(squares)[INKED_DOTS - 1]  # the dots nearest to the path
    return is_inked.reshape(SIDE, BLOCK, SIDE, BLOCK).sum(axis=(1, 3)).ravel().astype(float)


def _evenly_spaced(strokes: Sequence[Floats]) -> Floats:
    """So that the speed of the hand makes no difference."""
    lengths = [np.hypot(*np.diff(line, axis=0, prepend=line[:1]).T).cumsum() for line in strokes]
    step = sum(length[-1] for length in lengths) / POINTS or 1
    parts = []
    for line, length in zip(strokes, lengths):
        places = np.linspace(0, length[-1], round(length[-1] / step) + 1)
        parts.append(np.column_stack([np.interp(places, length, axis) for axis in line.T]))
    return np.vstack(parts)


def _upright(points: Floats) -> Floats:
    """Lean the path until its top tenth starts straight above its bottom tenth."""
    x, y = points.T
    tenth = np.ptp(y) / 10
    top, bottom = y <= y.min() + tenth, y >= y.max() - tenth
    slant = (x[bottom].min() - x[top].min()) / (y[bottom].mean() - y[top].mean() or 1)
    return np.column_stack([x - np.clip(slant, -STEEPEST, STEEPEST) * y, y])


def _centred(points: Floats) -> Floats:
    low, high = points.min(axis=0), points.max(axis=0)
    extent = np.maximum(high - low, NARROWEST * (high - low).max() or 1)
    return DOTS / 2 + (points - (low + high) / 2) / extent * SIZE
