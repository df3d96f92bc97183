"""A table of labelled examples."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from copy import copy
from typing import Any

import numpy as np
import pandas as pd

from .duplicates import as_groups
from .splitting import split_rows
from .support import checks
from .support.display import escape, say
from .support.errors import InputError
from .support.table import Table


class Dataset:
    """`features` (a DataFrame of floats) and `labels` (a Series), paired by position.

    `notes` are sentences on what was left out or assumed. `units` go on the axes of pictures.
    `words` lists the 0/1 features that each column of words became.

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
    ) -> None:
        table, names, flat = checks.as_examples(features, labels)
        index = features.index if isinstance(features, pd.DataFrame) else None
        self.features = pd.DataFrame(table, index=index, columns=names, copy=True)
        name = labels.name if isinstance(labels, pd.Series) else None
        self.labels = pd.Series(
            flat, index, flat.dtype, "label" if name is None else name, copy=True
        )
        self.notes = list(notes)
        self.units = dict(units or {})
        self.words = dict(words or {})

    def split(
        self, test_size: float = 0.2, seed: int = 0, stratify: bool = True, groups: Any = "copies"
    ) -> tuple["Dataset", "Dataset"]:
        """Shuffle the rows and cut them into (train, test). The same seed gives the same cut.

        `test_size` is a share or a number of rows. With `stratify`, each class gives its fair
        share of test rows, and keeps at least one row for training. Where rows repeat far more than
        chance explains, identical rows stay on one side. `groups=None` turns that off, and a value
        for each row, such as a patient's number, keeps those rows together instead.
        """
        labels = self.labels.to_numpy()
        checks.check_same_order(self.labels, groups)
        groups, notes = as_groups(groups, self.features.to_numpy(), labels)
        train, test = map(self.take, split_rows(labels, test_size, seed, stratify, groups))
        sizes = self.labels.value_counts(sort=False)
        if stratify and (sizes == 1).any():
            alone = ", ".join(f'"{label}"' for label in sizes.index[sizes == 1][:10])
            notes.append(
                f"A class with only one row cannot be both learnt and tested, so that row stays "
                f"in the training set, and the test score says nothing about it: {alone}."
            )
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
            raise InputError(f"Name at least one feature. Choose from {known}.")
        for name in names:
            if not isinstance(name, Hashable) or name not in self.features.columns:
                raise InputError(f"There is no feature called {name!r}. Choose from {known}.")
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
        return (
            f"Dataset: {rows} row{'s' * (rows != 1)}, {width} feature{'s' * (width != 1)}, "
            f"{classes} class{'es' * (classes != 1)}"
        )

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
            "Give the rows as a list of whole numbers, such as [0, 5], "
            "or as one True or False for each row."
        )
    if wanted.dtype == bool:
        if len(wanted) != count:
            raise InputError(
                f"There are {count} rows but {len(wanted)} True or False values. "
                "Give one for each row."
            )
        return np.flatnonzero(wanted)
    if len(outside := wanted[(wanted >= count) | (wanted < -count)]):
        raise InputError(
            f"There is no row at position {outside[0]}: this table has {count} rows, "
            "and their positions count from 0."
        )
    return wanted.astype(np.intp)
