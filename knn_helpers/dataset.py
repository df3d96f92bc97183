"""A table of labelled examples."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from .splitting import split_rows
from .support import checks
from .support.display import Table, escape, say
from .support.errors import InputError


class Dataset:
    """`features` (a DataFrame of floats) and `labels` (a Series), paired by position.

    `notes` are sentences on what was left out or assumed. `units` go on the axes of pictures.

    >>> Dataset({"wing": [21, 12], "mass": [1040, 310]}, ["gull", "tern"])
    Dataset: 2 rows, 2 features, 2 classes
    """

    def __init__(
        self,
        features: Any,
        labels: Any,
        notes: Iterable[str] = (),
        units: Mapping[Any, str] | None = None,
    ) -> None:
        table, names = checks.as_features(features)
        index = features.index if isinstance(features, pd.DataFrame) else None
        self.features = pd.DataFrame(table, index=index, columns=names, copy=True)
        flat = checks.as_labels(labels, len(table))
        name = labels.name if isinstance(labels, pd.Series) else None
        self.labels = pd.Series(
            flat, index, flat.dtype, "label" if name is None else name, copy=True
        )
        self.notes = list(notes)
        self.units = dict(units or {})

    def split(
        self, test_size: float = 0.2, seed: int = 0, stratify: bool = True
    ) -> tuple["Dataset", "Dataset"]:
        """Shuffle the rows and cut them into (train, test). The same seed gives the same cut.

        `test_size` is a share or a number of rows. With `stratify`, each class gives its fair
        share of test rows, and keeps at least one row for training.
        """
        labels = self.labels.to_numpy()
        train, test = map(self.take, split_rows(labels, test_size, seed, stratify))
        sizes = self.labels.value_counts(sort=False)
        if stratify and (sizes == 1).any():
            alone = ", ".join(f'"{label}"' for label in sizes.index[sizes == 1][:10])
            note = (
                f"A class with only one row cannot be both learnt and tested, so that row stays "
                f"in the training set, and the test score says nothing about it: {alone}."
            )
            if note not in self.notes:
                say(note)
                train.notes.append(note)
                test.notes.append(note)
        return train, test

    def take(self, rows: Any) -> "Dataset":
        """The rows at these positions. Each keeps its old row number as its index."""
        rows = rows if isinstance(rows, slice) else np.asarray(rows)
        return Dataset(self.features.iloc[rows], self.labels.iloc[rows], self.notes, self.units)

    def select(self, *names: Hashable) -> "Dataset":
        """The same rows with only these features."""
        for name in names:
            if name not in self.features.columns:
                known = self.features.columns.tolist()
                raise InputError(f"There is no feature called {name!r}. Choose from {known}.")
        return Dataset(self.features[list(names)], self.labels, self.notes, self.units)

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
