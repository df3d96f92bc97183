"""The tables that ship with the course, each as a Dataset."""

import re
from pathlib import Path

import pandas as pd

from ..dataset import Dataset
from ..support.bundled import RATINGS, read_bundled
from ..support.display import say
from ..support.errors import InputError
from ..support.language import Message, tr
from . import read_sheet
from .notes import NoteKind
from .odd_cells import refuse_odd_cells
from .text import listed

DATING_UNITS = {
    "miles": Message("flown a year"),
    "gaming": Message("% of time"),
    "ice_cream": Message("litres a week"),
}
DATING_SIGNS = ["mile|fl[iy]|里程", "gam|游戏|遊戲", "cream|冰"]  # in a header, in the same order
RATING_WORDS = dict(zip(["didntlike", "smalldoses", "largedoses"], RATINGS.values()))


def load_movies() -> Dataset:
    """Six invented films: fight scenes, kisses and genre."""
    return _load("movies", unit=tr("scenes"))


def load_iris() -> Dataset:
    """150 iris flowers: four measurements and the species."""
    return _load("iris", unit="cm")


def load_wine() -> Dataset:
    """178 wines: thirteen chemical measurements and the cultivar."""
    return _load("wine")


def load_cars() -> Dataset:
    """398 cars: the weight, and the fuel use, which is a number to predict."""
    return _load("cars", units={"weight": "kg", "fuel": tr("litres per 100 km")}, regression=True)


def load_dating(path: str | Path | None = None) -> Dataset:
    """1,000 simulated dates, or the file at `path`: three numbers and a rating on each line."""
    units = {name: str(unit) for name, unit in DATING_UNITS.items()}
    if path is None:
        return _load("dating", units=units)
    sheet = read_sheet(path, label=-1, regression=False)
    names = [name for name, column in sheet.columns.items() if column.kind == "numbers"]
    if all(note.kind is not NoteKind.NO_HEADER for note in sheet.notes):
        names = _in_dating_order(names, path)
    if len(names) != len(DATING_UNITS):
        raise InputError(
            tr(
                "A dating file has 3 features and a rating, but {path} has {count} columns of "
                "numbers before its last. Use read_table for other tables.",
                path=path,
                count=len(names),
            )
        )
    columns = [sheet.columns[name] for name in names]
    refuse_odd_cells(sheet, columns, can_replace=False)
    features, labels, lost = sheet.complete_rows(sheet.features(columns))
    spellings = RATINGS | RATING_WORDS | {rating: rating for rating in RATINGS.values()}
    ratings = labels.astype(str).str.lower().map(spellings).rename("rating")
    if ratings.isna().any():
        raise InputError(
            tr(
                "{value!r} in {path} is not a rating. Use 1, 2 and 3, or didntLike, smallDoses "
                "and largeDoses.",
                value=labels[ratings.isna()].tolist()[0],
                path=path,
            )
        )
    all_notes = [*sheet.notes, *(note for column in columns for note in column.notes), *lost]
    notes = [
        str(note) for note in all_notes if note.kind is not NoteKind.NO_HEADER
    ]  # which is usual here
    for note in notes:
        say(note)
    return Dataset(features.set_axis(list(DATING_UNITS), axis=1), ratings, notes, units)


def _in_dating_order(names: list[str], path: str | Path) -> list[str]:
    """A header's names for miles, gaming and ice cream, wherever they stand."""
    matches = [[name for name in names if re.search(sign, name.lower())] for sign in DATING_SIGNS]
    ordered = [match[0] for match in matches if len(match) == 1]
    if len(set(ordered)) < len(DATING_SIGNS):
        raise InputError(
            tr(
                "The header of {path} has {names}, which does not show which is which. Call the "
                "columns {wanted}, or use read_table.",
                path=path,
                names=listed(names or [""]),
                wanted=listed(DATING_UNITS),
            )
        )
    return ordered


def _load(
    name: str, unit: str = "", units: dict[str, str] | None = None, regression: bool = False
) -> Dataset:
    table = read_bundled(name)
    features = pd.DataFrame(table.features, columns=table.feature_names)
    units = dict.fromkeys(table.feature_names, unit) if unit else units
    labels = pd.Series(table.labels.astype(float if regression else object), name=table.label_name)
    return Dataset(features, labels, units=units, regression=regression)
