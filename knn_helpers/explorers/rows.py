"""Ways to show rows that several explorers share."""

from typing import Any

import numpy as np

from ..dataset import Dataset
from ..duplicates import duplicate_groups
from ..plots.style import INK, class_mark
from ..splitting import split_rows
from ..support.checks import Floats, Rows
from ..support.language import tr
from .shapes import Marks, Shape, TextShape

WRONG_MARK: dict[str, Any] = {"marker": "x", "ms": 10, "mew": 1.8, "color": INK, "ls": ""}


def class_marks(pixels: Floats, numbers: Rows, **look: Any) -> list[Shape]:
    """Each row in the colour and shape of its class."""
    return [Marks(pixels[numbers == n], class_mark(n) | look) for n in np.unique(numbers).tolist()]


def crosses(pixels: Floats) -> list[Shape]:
    """A cross on each wrong row. Where several lie on one spot, it says how many."""
    spots, counts = np.unique(pixels, axis=0, return_counts=True)
    shared = [TextShape(spot + [22, -20], str(n)) for spot, n in zip(spots, counts) if n > 1]
    return [Marks(spots, WRONG_MARK), *shared]


def duplicates_in(data: Dataset) -> Rows | None:
    """The groups that keep duplicates on one side of a split, as `Dataset.split` does."""
    return duplicate_groups(data.features.to_numpy(), data.labels.to_numpy())


def at_most(data: Dataset, rows: int) -> tuple[Dataset, list[str]]:
    """A sample of a table that is too large to score again at every step, and words that say so."""
    if len(data) <= rows:
        return data, []
    sample = data.take(split_rows(data.labels.to_numpy(), rows, 0, False)[1])
    return sample, [tr("This uses {rows:,} of the {total:,} rows.", rows=rows, total=len(data))]
