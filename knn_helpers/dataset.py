"""A table of labelled examples."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from copy import copy
from typing import Any

import numpy as np
import pandas as pd

from .duplicates import asks_for_duplicates, find_groups
from .splitting import split_rows
from .support import checks
from .support.display import escape, say
from .support.errors import InputError
from .support.language import tr, tr_plural
from .support.notes import on_classes_of_one_row, on_duplicates
from .support.table import Table


class Dataset:
    """`features` (a DataFrame of floats) and `labels` (a Series), paired by position.

    `notes` are sentences on what was left out or assumed. `units` go on the axes of pictures.
    `words` lists the 0/1 features that each column of words became.
    With `regression=True`, the labels are numbers to predict, and not classes.

    >>> Dataset({"wing": [21, 12], "mass": [1040, 310]}, ["gull", "tern"])
    Dataset: 2 rows, 2 features, 2 classes
    """

    def __init__(
        self,
        features: Any,
        labels: Any,
        notes: Iterable[str] = (),
        units: Mapping[Any, str] | None = None,
        words: Mapping[str, Sequence[str]] | None = None,
        regression: bool = False,
    ) -> None:
        table, names = checks.as_features(features)
        check_labels = checks.as_measurements_of if regression else checks.as_labels_of
        flat = check_labels(features, labels, len(table))
        index = features.index if isinstance(features, pd.DataFrame) else None
        self.features = pd.DataFrame(table, index=index, columns=names, copy=True)
        name = labels.name if isinstance(labels, pd.Series) else None
        self.labels = pd.Series(
            flat, index, flat.dtype, "label" if name is None else name, copy=True
        )
        self.notes = list(notes)
        self.units = dict(units or {})
        self.words = dict(words or {})
        self.regression = regression

    def split(
        self, test_size: float = 0.2, seed: int = 0, stratify: bool = True, groups: Any = "copies"
    ) -> tuple["Dataset", "Dataset"]:
        """Shuffle the rows and cut them into (train, test). The same seed gives the same cut.

        `test_size` is a share or a number of rows. With `stratify`, each class gives its fair
        share of test rows, and keeps at least one row for training. Where rows repeat far more than
        chance explains, identical rows stay on one side. `groups=None` turns that off, and a value
        for each row, such as a patient's number, keeps those rows together instead.
        Numbers to predict have no classes, and are never stratified.
        """
        table, labels = self.features.to_numpy(), self.labels.to_numpy()
        stratify = stratify and not self.regression
        checks.check_same_order(self.labels, groups)
        numbers = find_groups(groups, table, labels, self.regression)
        train, test = map(self.take, split_rows(labels, test_size, seed, stratify, numbers))
        notes = []
        if numbers is not None and asks_for_duplicates(groups):
            notes.append(on_duplicates(numbers))
        sizes = self.labels.value_counts(sort=False)
        if stratify and (sizes == 1).any():
            notes.append(on_classes_of_one_row(sizes.index[sizes == 1][:10]))
        for note in notes:
            if note not in self.notes:
                say(note)
                train.notes.append(note)
                test.notes.append(note)
        return train, test

    def take(self, rows: Any) -> "Dataset":
        """The rows at these positions, or those marked True, which may be none at all.

        Each keeps its old row number as its index.
        """
        rows = _as_positions(rows, len(self))
        return self._part(self.features.iloc[rows], self.labels.iloc[rows])

    def select(self, *names: Any) -> "Dataset":
        """The same rows with only these features: `select("a", "b")` or `select(["a", "b"])`."""
        known: list[Any] = self.features.columns.tolist()
        if len(names) == 1 and pd.api.types.is_list_like(names[0]):
            names = names if isinstance(names[0], tuple) and names[0] in known else (*names[0],)
        if not names:
            raise InputError(tr("Name at least one feature. Choose from {known}.", known=known))
        for name in names:
            if not isinstance(name, Hashable) or name not in self.features.columns:
                raise InputError(
                    tr(
                        "There is no feature called {name!r}. Choose from {known}.",
                        name=name,
                        known=known,
                    )
                )
        return self._part(self.features[list(dict.fromkeys(names))], self.labels)

    def _part(self, features: pd.DataFrame, labels: "pd.Series[Any]") -> "Dataset":
        """Some of our own rows or columns. They were checked when they came in."""
        part = copy(self)
        part.features, part.labels = features.copy(), labels.copy()
        part.notes, part.units, part.words = list(self.notes), dict(self.units), dict(self.words)
        return part

    def __len__(self) -> int:
        return len(self.labels)

    def __repr__(self) -> str:
        rows, width = self.features.shape
        classes = self.labels.nunique()
        sizes = {
            "rows": tr_plural("{count} row", "{count} rows", rows),
            "features": tr_plural("{count} feature", "{count} features", width),
        }
        if self.regression:
            return tr("Dataset: {rows}, {features}, a number to predict", **sizes)
        sizes["classes"] = tr_plural("{count} class", "{count} classes", classes)
        return tr("Dataset: {rows}, {features}, {classes}", **sizes)

    def _repr_html_(self) -> str:
        shown = self if len(self) <= 10 else self.take(range(5))
        features = shown.features.map("{:.10g}".format)
        table = Table(pd.concat([features, shown.labels], axis=1))
        return f"{table._repr_html_()}<p>{escape(repr(self))}</p>"


def _as_positions(rows: Any, count: int) -> checks.Rows:
    if isinstance(rows, slice):
        return np.arange(count)[rows]
    wanted = np.atleast_1d(rows)
    if wanted.ndim != 1 or (wanted.size and wanted.dtype.kind not in "biu"):
        raise InputError(
            tr(
                "Give the rows as a list of whole numbers, such as [0, 5], or as one True or "
                "False for each row."
            )
        )
    if wanted.dtype == bool:
        if len(wanted) != count:
            raise InputError(
                tr(
                    "There are {count} rows but {values} True or False values. Give one for each "
                    "row.",
                    count=count,
                    values=len(wanted),
                )
            )
        return np.flatnonzero(wanted)
    if len(outside := wanted[(wanted >= count) | (wanted < -count)]):
        raise InputError(
            tr(
                "There is no row at position {position}: this table has {count} rows, and their "
                "positions count from 0.",
                position=outside[0],
                count=count,
            )
        )
    return wanted.astype(np.intp)
