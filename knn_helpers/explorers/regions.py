"""The coloured regions of a decision map: a prediction for every cell of a grid."""

from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from PIL import Image, ImageChops

from ..checks import Floats, Labels, Rows
from ..classifier import KNNClassifier
from ..plots.style import COLOURS

PALE_COLOURS = [round(255 * (0.76 + 0.24 * part)) for colour in COLOURS for part in to_rgb(colour)]
BORDER, BORDER_COLOUR = len(COLOURS), [130, 130, 130]


class Winners:
    """A model's answers to fixed queries. One search serves its k and every smaller k."""

    def __init__(self, model: KNNClassifier, points: Floats, labels: Labels, queries: Floats):
        self.model, self.points, self.labels, self.queries = model, points, labels, queries
        self.known: Rows = np.empty((0, len(queries)), dtype=np.intp)

    def at(self, k: int) -> Rows:
        if k > len(self.known):
            model = replace(self.model, k=k).fit(self.points, self.labels)
            self.known = model.winners_for_each_k(self.queries)
        winners: Rows = self.known[k - 1]
        return winners


def grid(ax: Axes, cells: int, one_feature: bool) -> Floats:
    """The middle of each cell of the axes, line by line from the top."""
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    steps = (np.arange(cells) + 0.5) / cells
    heights = [0.0] if one_feature else top + steps * (bottom - top)
    return np.stack(np.meshgrid(left + steps * (right - left), heights), axis=-1).reshape(-1, 2)


def paint(picture: Image.Image, ax: Axes, winners: Rows, cells: int) -> Image.Image:
    """Colour the axes in the picture by the winner in each cell of its grid."""
    left, bottom, right, top = np.rint(ax.bbox.extents).astype(int).tolist()
    box = (left, picture.height - top, right, picture.height - bottom)
    small = Image.fromarray(winners.astype(np.uint16).reshape(-1, cells))
    classes = np.asarray(small.resize((right - left, top - bottom), Image.Resampling.NEAREST))
    colours = (classes % len(COLOURS)).astype(np.uint8)
    colours[1:][classes[1:] != classes[:-1]] = BORDER
    colours[:, 1:][classes[:, 1:] != classes[:, :-1]] = BORDER
    regions = Image.fromarray(colours)
    regions.putpalette(PALE_COLOURS + BORDER_COLOUR)
    # The darker of the two at each pixel: pale regions replace the white, and points stay on top.
    picture.paste(ImageChops.darker(picture.crop(box), regions.convert("RGB")), box)
    return picture
