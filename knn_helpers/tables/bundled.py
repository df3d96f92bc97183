"""The four tables that ship with the course. `data/README.md` says where each comes from."""

from pathlib import Path

import pandas as pd

from ..dataset import Dataset
from ..support.display import say
from ..support.errors import InputError
from ..support.files import data_path
from . import load_table

DATING_UNITS = {"miles": "flown a year", "gaming": "% of time", "ice_cream": "litres a week"}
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
    data = load_table(data_path("dating.txt") if path is None else path, label=-1)
    if data.features.shape[1] != len(DATING_UNITS):
        raise InputError(
            f"A dating file has 3 features and a rating, but {path} has "
            f"{data.features.shape[1]} usable features. Use read_table for other tables."
        )
    spellings = {other: name for name, others in RATINGS.items() for other in (name, *others)}
    ratings = data.labels.astype(str).str.lower().map(spellings).rename("rating")
    if ratings.isna().any():
        raise InputError(
            f"{data.labels[ratings.isna()].tolist()[0]!r} in {path} is not a rating. "
            "Use 1, 2 and 3, or didntLike, smallDoses and largeDoses."
        )
    # Every dating file lacks a header, so that is no news. The columns get their names here.
    notes = [note for note in data.notes if "header" not in note]
    for note in notes:
        say(note)
    return Dataset(data.features.set_axis(list(DATING_UNITS), axis=1), ratings, notes, DATING_UNITS)


def _load(name: str, unit: str | None = None) -> Dataset:
    table = pd.read_csv(data_path(name))
    features, labels = table.iloc[:, :-1], table.iloc[:, -1]
    return Dataset(features, labels, units=dict.fromkeys(features, unit) if unit else None)
