"""Lesson 3's steps on a table of your own, in one object, so that they cannot get out of step."""

from pathlib import Path
from typing import Any

import pandas as pd

from . import findings
from .classifier import KNNClassifier
from .dataset import Dataset
from .evaluation import FOLDS, cross_validate, fewest_training_rows
from .groups import rows_to_keep_together
from .missing_values import fill_gaps
from .splitting import fold_numbers, split_rows
from .support.checks import Floats, Labels, Rows
from .tables import read_columns

TEST_SIZE, SCALE = 0.2, "minmax"
LARGEST_KS = 25, 50, 100, 200, 400  # how far to look, one step after another


class Study:
    """Reads a table, puts a fifth of its rows away for `test`, and chooses k on the rest.

    The arguments are as in `read_table`. End a cell with the study to see what it did.

    >>> study = Study("example_birds.csv", label="species")
    >>> study.predict({"wing cm": 40, "mass g": 900, "beach": "north"})
    'gull'
    """

    def __init__(
        self,
        path: str | Path | pd.DataFrame,
        label: str | int,
        features: Any = None,
        encoding: str | None = None,
        seed: int = 0,
    ) -> None:
        reading = read_columns(findings.locate(path), label, features, encoding)
        table, labels = reading.features.to_numpy(), reading.labels.to_numpy()

        # Split first. Everything after this is learnt from the training rows alone.
        groups, notes = rows_to_keep_together(table, labels, reading.owners)
        train, test = split_rows(labels, TEST_SIZE, seed, stratify=True, groups=groups)
        self._test_rows, self._groups = test, groups

        means = _try_each_k(table, labels, train, groups, seed)
        k: Any = means.idxmax()  # the best mean, and the smallest k on a tie

        training = table[train]
        filled = pd.DataFrame(fill_gaps(training, training), train, reading.features.columns)
        self._train = Dataset(filled, reading.labels.iloc[train], notes)
        self._model = KNNClassifier(int(k), scale=SCALE).fit(filled, labels[train])

        self._reading, is_example = reading, findings.is_example(path)
        self._overview = findings.Overview(reading, self._train, means, seed, is_example)

    @property
    def k(self) -> int:
        """The number of neighbours that cross-validation chose."""
        return self._model.k

    @property
    def scores(self) -> "pd.Series[float]":
        """The mean validation accuracy of each k that was tried."""
        return self._overview.means.copy()

    @property
    def train(self) -> Dataset:
        """A copy of the training rows, for pictures. Words are 0/1, and gaps are filled."""
        return self._train.take(slice(None))

    def test(self) -> findings.Result:
        """Open the test set, and mark the predictions against the truth."""
        rows = self._test_rows
        predicted = self._classify(self._reading.features.iloc[rows])
        groups = None if self._groups is None else self._groups[rows]
        return findings.Result(self._overview, self._reading.labels.iloc[rows], predicted, groups)

    def predict(self, query: Any) -> Any:
        """The label for a dict in the table's own terms. Several rows give an array of labels."""
        rows = findings.encode(self._reading, query)
        findings.say_doubts(rows, self._train)
        predicted = self._classify(rows)
        return predicted.item() if findings.is_one_row(query) else predicted

    def example_query(self) -> dict[str, Any]:
        """A query to copy and change: one training row, in the table's own terms."""
        gaps = self._reading.features.isna().sum(axis=1).iloc[self._train.labels.index]
        return findings.decode(self._reading, gaps.index[int(gaps.argmin())])

    def _classify(self, rows: pd.DataFrame) -> Labels:
        # Filling a column with its median leaves that median as it was.
        return self._model.predict(fill_gaps(rows.to_numpy(), self._train.features.to_numpy()))

    def __repr__(self) -> str:
        return repr(self._overview)

    def _ipython_display_(self) -> None:
        self._overview._ipython_display_()


def _try_each_k(
    table: Floats, labels: Labels, train: Rows, groups: Rows | None, seed: int
) -> "pd.Series[float]":
    """Each k's mean accuracy. While the best k lies near the edge, look twice as far."""
    table, labels, groups = table[train], labels[train], None if groups is None else groups[train]
    folds = min(FOLDS, len(table))
    allowed = fewest_training_rows(fold_numbers(labels, folds, seed, groups))
    for largest in LARGEST_KS:
        ks = range(1, min(largest, allowed) + 1)
        scores = cross_validate(table, labels, ks, folds, seed, SCALE, groups=groups, fill=True)
        if largest >= allowed or not findings.best_is_near_the_edge(scores["mean"]):
            break
    return scores["mean"]
