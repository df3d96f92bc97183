"""A study's test score for classes, and what may honestly be said about it."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ..scores import accuracy, accuracy_interval, baseline, confusion_matrix
from ..support.checks import Labels, Rows
from ..support.language import tr
from ..support.table import Table
from ..tables.text import listed
from .overview import Overview
from .page import Heading, Part, Stressed, percent
from .result import (
    BETTER,
    COULD_BE_LUCK,
    FEWEST_TEST_ROWS,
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
        down, across = names.rename(met.index.name), names.rename(met.columns.name)
        self.confusion = Table(met.reindex(index=down, columns=across, fill_value=0))
        counts = self.confusion.to_numpy()
        self._tested, self._predicted = counts.sum(axis=1), counts.sum(axis=0)
        self._right = np.diag(counts)
        right = pd.Series(self._right, names)
        columns = {  # not translated: programs look these up
            "test rows": self._tested,
            "said": self._predicted,
            "right": right,
            "recall": right / self._tested,
            "precision": right / self._predicted,
        }
        self.classes = Table(columns, index=names)

    def _verdict(self) -> Stressed:
        guess, share = self._overview.most_common
        if self.accuracy <= self.baseline:
            return Stressed(
                NO_BETTER,
                tr(
                    'On these test rows, always guessing "{guess}" does at least as well as kNN.',
                    guess=guess,
                ),
            )
        if self.interval[0] <= self.baseline:
            return COULD_BE_LUCK
        if self._evidence < FEWEST_TEST_ROWS:
            return TOO_SMALL
        if self.interval[0] <= share:
            return Stressed(
                UNCLEAR,
                tr(
                    'kNN is ahead, but "{guess}" happens to be rarer in the test rows than in the '
                    "training rows. On new rows, the baseline may get about {share}, and the "
                    "interval is not wholly above that.",
                    guess=guess,
                    share=percent(share),
                ),
            )
        if self.accuracy >= SUSPICIOUS and 10 * (1 - self.accuracy) <= 1 - self.baseline:
            return TOO_GOOD
        return BETTER

    def _score(self) -> Iterator[Part]:
        guess, share = self._overview.most_common
        yield Stressed(
            tr(
                "{right:,} of {rows:,} test rows right, or {accuracy}, against a baseline of "
                "{baseline}.",
                right=self.right,
                rows=self.rows,
                accuracy=percent(self.accuracy),
                baseline=percent(self.baseline),
            ),
            tr(
                'The baseline always guesses "{guess}". That label has {share} of the training '
                "rows, and no other has more.",
                guess=guess,
                share=percent(share),
            ),
        )
        low, high = map(percent, self.interval)
        yield tr(
            "On new rows like these, the accuracy is probably between {low} and {high} (a 95% "
            "interval).",
            low=low,
            high=high,
        )

    def _mistakes(self) -> Iterator[Part]:
        classes, tested = self.classes.index, self._tested > 0
        yield Heading(tr("Class by class"))
        yield tr(
            "Recall: of the test rows that really are in a class, how many did kNN find? "
            "Precision: when kNN said that class, how often was it right?"
        )
        lines = [
            (
                name,
                _share(right, rows, tr("not tested")),
                _share(right, predicted, tr("never said")),
            )
            for name, rows, predicted, right in zip(
                classes, self._tested, self._predicted, self._right
            )
        ]
        yield pd.DataFrame(
            lines, columns=[tr("class"), tr("recall"), tr("precision")], dtype=object
        )
        if len(missed := classes[tested & (self._right == 0)]):
            yield Stressed(
                tr("kNN was wrong on every test row of: {missed}.", missed=listed(missed))
            )
        if len(untested := classes[~tested]):
            yield Stressed(
                tr("Never tested: {untested}.", untested=listed(untested)),
                tr("The score says nothing about a class that got no test row. Collect more rows."),
            )
        if len(classes) <= MOST_DRAWN:
            yield lambda plots: plots.confusion(self.confusion)
        else:
            yield tr(
                "There are too many classes to draw the confusion matrix. It is in .confusion."
            )


def _share(part: int, whole: int, nothing: str) -> str:
    if not whole:
        return nothing
    return tr(
        "{part:,} of {whole:,} ({share})", part=part, whole=whole, share=percent(part / whole)
    )
