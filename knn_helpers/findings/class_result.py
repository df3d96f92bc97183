"""A study's test score for classes, and what may honestly be said about it."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ..scores import accuracy, accuracy_interval, baseline, confusion_matrix
from ..support.checks import Labels, Rows
from ..support.table import Table
from ..tables.words import listed
from .overview import Overview
from .page import Heading, Part, Stressed, percent
from .result import (
    BETTER,
    COULD_BE_LUCK,
    FEWEST_ROWS,
    NO_BETTER,
    TOO_GOOD,
    TOO_SMALL,
    UNCLEAR,
    StudyResult,
)

SUSPICIOUS = 0.98
MOST_DRAWN = 40  # classes in the picture of a confusion matrix


class ClassResult(StudyResult):
    """`accuracy`, its `interval` and the `baseline` are shares. `right` and `rows` are counts.

    `classes` holds each class's recall and precision, and `confusion` the confusion matrix.
    """

    def __init__(self, overview: Overview, rows: Rows, predicted: Labels) -> None:
        super().__init__(overview, rows)
        truth = overview.reading.labels.iloc[rows]
        self.accuracy = accuracy(truth, predicted)
        self.right = round(self.accuracy * self.rows)
        self.baseline = baseline(overview.train.labels, truth)
        self.interval = accuracy_interval(round(self.accuracy * self._evidence), self._evidence)

        names = pd.Index(overview.reading.labels.unique()).sort_values()
        met = confusion_matrix(truth, predicted)
        down, across = names.rename("truth"), names.rename("predicted")
        self.confusion = Table(met.reindex(index=down, columns=across, fill_value=0))
        counts = self.confusion.to_numpy()
        table = pd.DataFrame(
            {"test rows": counts.sum(axis=1), "said": counts.sum(axis=0), "right": np.diag(counts)},
            index=names,
        )
        recall, precision = table["right"] / table["test rows"], table["right"] / table["said"]
        self.classes = Table(table.assign(recall=recall, precision=precision))

    def _verdict(self) -> Stressed:
        guess, share = self._overview.most_common
        if self.accuracy <= self.baseline:
            return Stressed(
                NO_BETTER,
                f'On these test rows, always guessing "{guess}" does at least as well as kNN.',
            )
        if self.interval[0] <= self.baseline:
            return COULD_BE_LUCK
        if self._evidence < FEWEST_ROWS:
            return TOO_SMALL
        if self.interval[0] <= share:
            return Stressed(
                UNCLEAR,
                f'kNN is ahead, but "{guess}" happens to be rarer in the test rows than in the '
                f"training rows. On new rows, the baseline may get about {percent(share)}, and "
                "the interval is not wholly above that.",
            )
        if self.accuracy >= SUSPICIOUS and 10 * (1 - self.accuracy) <= 1 - self.baseline:
            return TOO_GOOD
        return BETTER

    def _score(self) -> Iterator[Part]:
        guess, share = self._overview.most_common
        yield Stressed(
            f"{self.right:,} of {self.rows:,} test rows right, or {percent(self.accuracy)}, "
            f"against a baseline of {percent(self.baseline)}.",
            f'The baseline always guesses "{guess}". That label has {percent(share)} of the '
            "training rows, and no other has more.",
        )
        low, high = map(percent, self.interval)
        yield (
            f"On new rows like these, the accuracy is probably between {low} and {high} "
            "(a 95% interval)."
        )

    def _mistakes(self) -> Iterator[Part]:
        classes = self.classes
        tested, found = classes["test rows"] > 0, classes["right"] > 0
        yield Heading("Class by class")
        yield (
            "Recall: of the test rows that really are in a class, how many did kNN find? "
            "Precision: when kNN said that class, how often was it right?"
        )
        lines = [
            (name, _share(right, rows, "not tested"), _share(right, said, "never said"))
            for name, rows, said, right, *_ in classes.itertuples()
        ]
        yield pd.DataFrame(lines, columns=["class", "recall", "precision"], dtype=object)
        if len(missed := classes.index[tested & ~found]):
            yield Stressed(f"kNN was wrong on every test row of: {listed(missed)}.")
        if len(untested := classes.index[~tested]):
            yield Stressed(
                f"Never tested: {listed(untested)}.",
                "The score says nothing about a class that got no test row. Collect more rows.",
            )
        if len(classes) <= MOST_DRAWN:
            yield lambda plots: plots.confusion(self.confusion)
        else:
            yield "There are too many classes to draw the confusion matrix. It is in .confusion."


def _share(part: int, whole: int, nothing: str) -> str:
    return f"{part:,} of {whole:,} ({percent(part / whole)})" if whole else nothing
