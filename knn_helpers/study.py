"""Lesson 3's steps on a table of your own, in one object, so that they cannot get out of step."""

from pathlib import Path
from typing import Any

import pandas as pd

from .classifier import KNNClassifier
from .dataset import Dataset
from .evaluation import try_each_k
from .findings.class_result import ClassResult
from .findings.input_table import InputTable, locate
from .findings.number_result import NumberResult
from .findings.overview import Overview, is_near_the_edge
from .findings.queries import decode, encode, is_one_row, say_doubts, say_prediction
from .findings.reading import group_column, read_columns
from .findings.wording import notes_on_groups
from .groups import rows_to_keep_together
from .missing_values import fill_missing
from .regressor import KNNRegressor
from .splitting import split_rows
from .support.checks import Floats, Labels, Rows

TEST_SIZE, SCALE = 0.2, "minmax"
LARGEST_KS = 25, 50, 100, 200, 400  # how far to look, one step after another


class Study:
    """Reads a table, puts a fifth of its rows away for `test`, and chooses k on the rest.

    The label may hold classes, or a number to predict. `groups` names a column that says whose each
    row is, so that their rows stay together. The other arguments are as in `read_table`. End a cell
    with the study to see what it did.

    >>> study = Study("example_birds.csv", label="species")
    >>> label = study.predict({"wing cm": 40, "mass g": 900, "beach": "north"})
    kNN predicts that "species" is "gull".
    """

    def __init__(
        self,
        path: str | Path | pd.DataFrame,
        label: str | int,
        features: Any = None,
        encoding: str | None = None,
        seed: int = 0,
        *,
        replace: Any = None,
        leave_out: Any = None,
        groups: str | int | None = None,
        regression: bool | None = None,
    ) -> None:
        path = locate(path)
        reading = read_columns(
            path, label, features, encoding, replace, leave_out, groups, regression
        )
        table, labels = reading.features.to_numpy(), reading.labels.to_numpy()
        regression = reading.regression  # as it was asked for, or as the labels look

        # Split first. Everything after this is learned from the training rows alone.
        column = group_column(reading, groups)
        together = rows_to_keep_together(table, labels, column, regression)
        stratify = not regression  # numbers have no classes to share out
        train, test = split_rows(labels, TEST_SIZE, seed, stratify, together.numbers)

        k, scores = _choose_k(table, labels, train, together.numbers, seed, regression)

        training = table[train]
        filled = pd.DataFrame(fill_missing(training, training), train, reading.features.columns)
        model = KNNRegressor(k, scale=SCALE) if regression else KNNClassifier(k, scale=SCALE)
        self._model = model.fit(filled, labels[train])

        notes = notes_on_groups(together)
        self._train = Dataset(
            filled, reading.labels.iloc[train], notes, words=reading.words, regression=regression
        )
        self._reading, self._test_rows, self._input = reading, test, InputTable(path)
        self._overview = Overview(self._input, reading, together, self._train, k, scores, seed)

    @property
    def k(self) -> int:
        """The number of neighbours that cross-validation chose."""
        return self._model.k

    @property
    def scores(self) -> "pd.Series[float]":
        """The mean validation accuracy of each k that was tried, or for a number, its error."""
        return self._overview.scores.copy()

    @property
    def train(self) -> Dataset:
        """A copy of the training rows, for pictures. Words are 0/1, and no value is missing."""
        return self._train.take(slice(None))

    def test(self) -> ClassResult | NumberResult:
        """Open the test set, and mark the predictions against the truth."""
        self._input.say_if_changed()
        predicted = self._predict_rows(self._reading.features.iloc[self._test_rows])
        result = NumberResult if self._train.regression else ClassResult
        return result(self._overview, self._test_rows, predicted)

    def predict(self, query: Any) -> Any:
        """The label for a dict in the table's own terms. Several rows give an array of labels."""
        self._input.say_if_changed()
        rows = encode(self._reading, query)
        say_doubts(rows, self._train)
        predicted = self._predict_rows(rows)
        if not is_one_row(query):
            return predicted
        say_prediction(self._train, predicted.item())
        return predicted.item()

    def example_query(self) -> dict[str, Any]:
        """A query to copy and change: one training row, in the table's own terms."""
        missing = self._reading.features.isna().sum(axis=1).iloc[self._train.labels.index]
        return decode(self._reading, missing.index[int(missing.argmin())])

    def _predict_rows(self, rows: pd.DataFrame) -> Labels:
        # Filling a column with its median leaves that median as it was.
        return self._model.predict(fill_missing(rows.to_numpy(), self._train.features.to_numpy()))

    def __repr__(self) -> str:
        return repr(self._overview)

    def _ipython_display_(self) -> None:
        self._input.say_if_changed()
        self._overview._ipython_display_()


def _choose_k(
    table: Floats, labels: Labels, train: Rows, groups: Rows | None, seed: int, regression: bool
) -> tuple[int, "pd.Series[float]"]:
    """The best k, and each k's score. While the best k lies near the edge, look twice as far."""
    table, labels, groups = table[train], labels[train], None if groups is None else groups[train]
    for largest in LARGEST_KS:
        k, scores = try_each_k(table, labels, largest, seed, SCALE, groups, regression)
        if len(scores) < largest or not is_near_the_edge(k, len(scores)):
            break
    return k, scores
