"""A study's test score, and what may honestly be said about it."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ..scores import accuracy, accuracy_interval, baseline, confusion_matrix
from ..support.checks import Labels, Rows
from ..support.table import Table
from ..tables.words import listed
from .overview import Overview
from .page import Heading, Page, Part, Stressed, percent

FEWEST_ROWS = 5  # below this, Wilson's interval is too sure of a perfect score
ROUGH_ROWS = 30
SUSPICIOUS = 0.98
MOST_DRAWN = 40  # classes in the picture of a confusion matrix


class StudyResult(Page):
    """`accuracy`, its `interval` and the `baseline` are shares. `right` and `rows` are counts.

    `classes` holds each class's recall and precision, and `confusion` the confusion matrix.
    """

    def __init__(self, overview: Overview, rows: Rows, predicted: Labels) -> None:
        self._overview = overview
        truth, groups = overview.reading.labels.iloc[rows], overview.groups.numbers
        self.rows, self.accuracy = len(truth), accuracy(truth, predicted)
        self.right = round(self.accuracy * self.rows)
        self.baseline = baseline(overview.train.labels, truth)

        # Rows of one group are right or wrong together, so they are less evidence (Kish's rule).
        sizes = np.ones(self.rows) if groups is None else np.bincount(groups[rows])
        self._evidence = round(self.rows**2 / float((sizes**2).sum()))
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

    @property
    def verdict(self) -> str:
        """The result in words."""
        return str(self._verdict())

    def _verdict(self) -> Stressed:
        guess, share = self._overview.most_common
        if self.accuracy <= self.baseline:
            return Stressed(
                "No better than the baseline.",
                f'On these test rows, always guessing "{guess}" does at least as well as kNN.',
            )
        unclear = "Not clearly better than the baseline."
        if self.interval[0] <= self.baseline:
            return Stressed(
                unclear, "kNN is ahead, but the interval includes the baseline: it could be luck."
            )
        if self._evidence < FEWEST_ROWS:
            return Stressed(unclear, "kNN is ahead, but so small a test cannot rule out luck.")
        if self.interval[0] <= share:
            return Stressed(
                unclear,
                f'kNN is ahead, but "{guess}" happens to be rarer in the test rows than in the '
                f"training rows. On new rows, the baseline may get about {percent(share)}, and "
                "the interval is not wholly above that.",
            )
        if self.accuracy >= SUSPICIOUS and 10 * (1 - self.accuracy) <= 1 - self.baseline:
            return Stressed(
                "Too good to trust without a check.",
                "The classes may lie far apart, or the test rows may be lucky ones. But does a "
                "column give the label away, or get filled in only once the label is known? Then "
                "add it to leave_out=. Does one person or thing have several rows? Then give the "
                "column that names them as groups=. If neither is so, report the score, and say "
                "what you checked.",
            )
        return Stressed(
            "Better than the baseline.",
            "The whole interval lies above it. Two things that a study cannot always see would "
            "flatter this score: a feature that is only known once the label is, and one person "
            "or thing with rows on both sides of the split.",
        )

    def _parts(self) -> Iterator[Part]:
        overview = self._overview
        guess, share = overview.most_common
        yield from overview.opening('The test of {source}: predicting "{label}"')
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
        if self._evidence < self.rows:
            yield (
                "Rows that were kept on one side of the split tend to be right or wrong together, "
                f"so the interval counts the test rows as only {self._evidence:,}."
            )
        yield self._verdict()
        if self._evidence < ROUGH_ROWS:
            yield "With so few test rows, luck plays a large part. More rows would tell you more."
        yield from overview.warnings()
        used = [column.name for column in overview.reading.used]
        yield (
            f"The model has k = {overview.means.idxmax()}, min-max scaling, and "
            f"{len(overview.train):,} training rows (seed {overview.seed}). "
            f"Its columns: {listed(used)}."
        )
        yield from self._each_class()

    def _each_class(self) -> Iterator[Part]:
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
