"""The tables that ship with the course, as arrays. `data/README.md` says where each comes from."""

import csv
from typing import NamedTuple

import numpy as np

from .checks import Floats, Labels
from .files import data_path

# The dating file has no header, and writes its ratings as numbers.
DATING_HEADER = ["miles", "gaming", "ice_cream", "rating"]
RATINGS = {"1": "did not like", "2": "small doses", "3": "large doses"}


class Examples(NamedTuple):
    """A table's numbers and labels, and the names of its columns."""

    features: Floats
    labels: Labels
    feature_names: list[str]
    label_name: str


def read_bundled(name: str) -> Examples:
    """The table called "movies", "dating", "iris", "wine" or "cars".

    >>> read_bundled("movies").features[0].tolist()
    [3.0, 104.0]
    """
    if name == "dating":
        header = DATING_HEADER
        rows = [[*row[:-1], RATINGS[row[-1]]] for row in _rows_of("dating.txt", "\t")]
    else:
        header, *rows = _rows_of(f"{name}.csv", ",")
    cells = np.array(rows, dtype=object)
    return Examples(cells[:, :-1].astype(float), cells[:, -1], header[:-1], header[-1])


def _rows_of(file_name: str, separator: str) -> list[list[str]]:
    lines = data_path(file_name).read_text(encoding="utf-8").splitlines()
    return list(csv.reader(lines, delimiter=separator))
