"""A study's test error for a number, and what may honestly be said about it."""

from collections.abc import Iterator
from math import inf

import numpy as np
import pandas as pd

from ..scores import baseline_error, mean_absolute_error
from ..support.checks import Floats, Rows
from ..support.language import tr
from ..support.table import Table
from ..tables.text import Places, as_text, quoted
from .overview import Overview
from .page import Heading, Part, Stressed, amount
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

SUSPICIOUS = 0.1  # of the baseline's error
MOST_LISTED = 5  # errors
ROUNDING = 1e-12  # of a label: a mean of equal labels can differ from them by less than this


class NumberResult(StudyResult):
    """The mean absolute `error`, its `interval` and the `baseline` are in the label's own unit.

    `predictions` holds each test row's true and predicted value, under its line in the file.
    """

    def __init__(self, overview: Overview, rows: Rows, predicted: Floats) -> None:
        super().__init__(overview, rows)
        truth = overview.reading.labels.to_numpy()[rows]
        predicted = np.where(np.isclose(predicted, truth, ROUNDING, 0), truth, predicted)
        self.error = mean_absolute_error(truth, predicted)
        self.baseline = baseline_error(overview.train.labels, truth)
        self.interval = error_interval(np.abs(predicted - truth), self._groups, self._evidence)
        columns = {"true": truth, "predicted": predicted, "error": predicted - truth}
        lines = overview.reading.sheet.lines[rows]
        self._counts_rows = lines.name is Places.ROWS
        self.predictions = Table(columns, index=lines.rename("row" if self._counts_rows else None))

    def _amount(self, value: float) -> str:
        return amount(value, self._overview.train.labels)

    def _verdict(self) -> Stressed:
        labels, worst = self._overview.train.labels, self.interval[1]
        if self.error >= self.baseline * (1 - 1e-9):  # with the largest k, only rounding differs
            return Stressed(
                NO_BETTER,
                tr(
                    "On these test rows, always guessing {mean} does at least as well as kNN.",
                    mean=self._amount(labels.mean()),
                ),
            )
        if self._evidence < FEWEST_TEST_ROWS:
            return TOO_SMALL
        if self.error == 0:
            return TOO_GOOD
        if worst == inf:
            return Stressed(
                UNCLEAR, tr("kNN is ahead, but with no interval we cannot rule out luck.")
            )
        if worst >= self.baseline:
            return COULD_BE_LUCK
        # One huge label spoils the mean, and then kNN beats it without any help from the features.
        median = labels.median()
        if worst >= (median_error := (self.predictions["true"] - median).abs().mean()):
            return Stressed(
                UNCLEAR,
                tr(
                    "kNN is ahead, but always guessing the median, {median}, gives an error of "
                    "{median_error}. The interval is not wholly below that.",
                    median=self._amount(median),
                    median_error=self._amount(median_error),
                ),
            )
        if worst >= self._overview.baseline:
            return Stressed(
                UNCLEAR,
                tr(
                    "kNN is ahead, but the baseline does worse on the test rows than on the "
                    "training rows. On new rows, its error may be about {baseline}, and the "
                    "interval is not wholly below that.",
                    baseline=self._amount(self._overview.baseline),
                ),
            )
        return TOO_GOOD if self.error <= SUSPICIOUS * self.baseline else BETTER

    def _score(self) -> Iterator[Part]:
        labels = self._overview.train.labels
        yield Stressed(
            tr(
                "The mean absolute error is {error}, against a baseline of {baseline}. Test rows: "
                "{rows:,}.",
                error=self._amount(self.error),
                baseline=self._amount(self.baseline),
                rows=self.rows,
            ),
            tr(
                "That is how far a prediction is from the true {name}, on average, and in the "
                "same unit. Smaller is better. The baseline always guesses {mean}, the mean of "
                "the training labels.",
                name=quoted(labels.name),
                mean=self._amount(labels.mean()),
            ),
        )
        if self.interval[1] == inf:
            yield tr("The test rows are too few, or their errors too alike, to give an interval.")
        else:
            low, high = map(self._amount, self.interval)
            yield tr(
                "On new rows like these, the mean absolute error is probably between {low} "
                "and {high} (a 95% interval). A single error can be much larger.",
                low=low,
                high=high,
            )

    def _mistakes(self) -> Iterator[Part]:
        table = self.predictions
        largest = table.iloc[np.argsort(-table["error"].abs().to_numpy(), kind="stable")]
        yield Heading(tr("The largest errors"))
        lines = [
            (line, as_text(truth), self._amount(predicted), self._amount(error))
            for line, truth, predicted, error in largest.head(MOST_LISTED).itertuples()
        ]
        place = tr("row") if self._counts_rows else tr("line")
        header = [place, tr("true"), tr("predicted"), tr("prediction error")]
        yield pd.DataFrame(lines, columns=header)
        yield lambda plots: plots.predicted_against_true(table["true"], table["predicted"])


def error_interval(errors: Floats, groups: Rows, evidence: int) -> tuple[float, float]:
    """A 95% interval for the mean of absolute errors. With nothing to go on, it is 0 to infinity.

    It is Student's interval for the mean's logarithm, since errors have a long tail upwards and
    none below zero. The errors of one group count as one, and `evidence` says how many that makes.
    """
    from scipy.special import stdtrit

    mean = errors.mean()
    spread = np.sqrt((np.bincount(groups, errors - mean) ** 2).sum()) / len(errors)
    if evidence < FEWEST_TEST_ROWS or spread <= 1e-9 * mean:
        return 0.0, inf
    reach = stdtrit(evidence - 1, 0.975) * np.sqrt(evidence / (evidence - 1)) * spread / mean
    return float(mean * np.exp(-reach)), float(mean * np.exp(reach))
