"""The four tables that ship with the course. `data/README.md` says where each comes from."""

import re
from pathlib import Path

import pandas as pd

from ..dataset import Dataset
from ..support.display import say
from ..support.errors import InputError
from ..support.files import data_path
from . import read_columns
from .layout import NO_HEADER
from .words import listed

DATING_UNITS = {"miles": "flown a year", "gaming": "% of time", "ice_cream": "litres a week"}
DATING_SIGNS = ["mile|fl[iy]|里程", "gam|游戏", "cream|冰"]  # in a header, in the same order
RATINGS = {  # each rating, and the other ways in which files write it
    "did not like": ("1", "didntlike"),
    "small doses": ("2", "smalldoses"),
    "large doses": ("3", "largedoses"),
}


def load_movies() -> Dataset:
    """Six invented films: fight scenes, kisses and genre."""
    return _load("movies.csv", unit="scenes")


def load_iris() -> Dataset:
    """150 iris flowers: four measurements and the species."""
    return _load("iris.csv", unit="cm")


def load_wine() -> Dataset:
    """178 wines: thirteen chemical measurements and the cultivar."""
    return _load("wine.csv")


def load_dating(path: str | Path | None = None) -> Dataset:
    """1,000 simulated dates, or the file at `path`: three numbers and a rating on each line."""
    reading = read_columns(data_path("dating.txt") if path is None else path, label=-1)
    names = [column.name for column in reading.columns if column.features and not column.words]
    if len(names) != len(DATING_UNITS):
        raise InputError(
            f"A dating file has 3 features and a rating, but {path} has "
            f"{len(names)} usable features. Use read_table for other tables."
        )
    data = reading.without_gaps()
    spellings = {other: name for name, others in RATINGS.items() for other in (name, *others)}
    ratings = data.labels.astype(str).str.lower().map(spellings).rename("rating")
    if ratings.isna().any():
        raise InputError(
            f"{data.labels[ratings.isna()].tolist()[0]!r} in {path} is not a rating. "
            "Use 1, 2 and 3, or didntLike, smallDoses and largeDoses."
        )
    if NO_HEADER not in data.notes:
        names = _in_dating_order(names, path)
    notes = [note for note in data.notes if note != NO_HEADER]  # usual here, so no news
    for note in notes:
        say(note)
    features = data.features[names].set_axis(list(DATING_UNITS), axis=1)
    return Dataset(features, ratings, notes, DATING_UNITS)


def _in_dating_order(names: list[str], path: str | Path | None) -> list[str]:
    """A header's names for miles, gaming and ice cream, wherever they stand."""
    found = [[name for name in names if re.search(sign, name.lower())] for sign in DATING_SIGNS]
    if sorted(found) != [[name] for name in sorted(names)]:
        raise InputError(
            f"The header of {path} has {listed(names)}, which does not show which is which. "
            f"Call the columns {listed(DATING_UNITS)}, or use read_table."
        )
    return [name for [name] in found]


def _load(name: str, unit: str | None = None) -> Dataset:
    table = pd.read_csv(data_path(name))
    features, labels = table.iloc[:, :-1], table.iloc[:, -1]
    return Dataset(features, labels, units=dict.fromkeys(features, unit) if unit else None)
