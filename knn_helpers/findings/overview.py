"""What a study did before it opened the test set."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from ..core import vote
from ..dataset import Dataset
from ..groups import Groups
from ..scores import baseline_error
from ..support.language import Message, tr
from ..tables.columns import Column
from ..tables.text import as_text, listed, quoted, where
from .choosing import MANY_ROWS
from .doubts import far_out, scores_alone
from .input_table import InputTable
from .page import Heading, Page, Part, Stressed, amount, percent
from .reading import Reading
from .wording import how_to_overrule, notes_on_column

MOST_COLUMNS, MOST_FAR_OUT = 100, 5  # to show
NEARLY_IN_ACCURACY = 0.01
NEARLY_IN_ERROR = 0.02  # of the baseline's error
NOT_YOURS = Message(
    "This is the course's example, a table of invented birds. It is not your own data."
)


def is_near_the_edge(k: int, tried: int) -> bool:
    """Whether the best k is in the last fifth of those tried, so a larger one may be better."""
    return k - 1 >= 0.8 * tried


@dataclass(frozen=True, repr=False, eq=False)
class Overview(Page):
    input_table: InputTable
    reading: Reading
    groups: Groups
    train: Dataset
    k: int
    scores: "pd.Series[float]"
    seed: int

    @property
    def most_common(self) -> tuple[Any, float]:
        """The baseline's guess, and its share of the training rows."""
        label, rows = vote(self.train.labels)[0]
        return label, rows / len(self.train)

    @property
    def baseline(self) -> float:
        """On the training rows: an accuracy, or for a number, an error."""
        labels = self.train.labels
        return baseline_error(labels, labels) if self.train.regression else self.most_common[1]

    @cached_property
    def enough_alone(self) -> list[str]:
        """The columns that reach the study's score by themselves, if it is a good one."""
        if len(self.reading.used) == 1 or len(self.train) < MANY_ROWS:
            return []
        if self.train.regression:
            perfect, nearly = 0, NEARLY_IN_ERROR * self.baseline
            deviation = (self.train.labels - self.train.labels.mean()).abs().std()
        else:
            perfect, nearly = 1, NEARLY_IN_ACCURACY
            deviation = np.sqrt(self.baseline * (1 - self.baseline))
        missed, baseline_missed = abs(perfect - self.scores[self.k]), abs(perfect - self.baseline)
        luck = 3 * deviation / np.sqrt(len(self.train))
        if baseline_missed - missed <= max(luck, baseline_missed / 4):
            return []
        rows = self.train.labels.index.to_numpy()
        scores = scores_alone(self.reading, rows, self.groups.numbers, self.seed)
        return [name for name, score in scores.items() if abs(perfect - score) <= missed + nearly]

    def opening(self, title: str) -> Iterator[Part]:
        yield Heading(title.format(source=self.input_table.name, label=self.reading.labels.name))
        if self.input_table.is_example:
            yield Stressed(NOT_YOURS)

    def warnings(self) -> Iterator[Part]:
        """What may flatter the score. The test repeats it."""
        if self.groups.are_too_few:
            yield Stressed(
                tr(
                    "There are too few groups in {name} to keep each on one side.",
                    name=quoted(self.groups.name),
                ),
                tr(
                    "The rows were split one by one, so kNN may score just by recognising a "
                    "person or thing. Collect rows from more of them. If each row stands alone, "
                    "use groups=False."
                ),
            )
        for name in self.enough_alone:
            yield Stressed(
                tr(
                    "{name} alone scores about as well as all the columns, or better.",
                    name=quoted(name),
                ),
                tr(
                    "It may simply be a good feature. But is this column a result of the label? "
                    "Then add it to leave_out=. Does it name a person or thing? Then use groups=."
                ),
            )

    def _parts(self) -> Iterator[Part]:
        sheet = self.reading.sheet
        yield from self.opening(Message('A study of {source}: predicting "{label}"'))
        header = [
            tr("column"),
            tr("lowest"),
            tr("middle"),
            tr("highest"),
            tr("missing"),
            tr("what became of it"),
        ]
        yield pd.DataFrame(map(self._line_for, sheet.names[:MOST_COLUMNS]), columns=header)
        if len(sheet.names) > MOST_COLUMNS:
            yield tr(
                "Those are the first {shown} of {columns:,} columns.",
                shown=MOST_COLUMNS,
                columns=len(sheet.names),
            )
            if self.reading.left_out:
                yield tr(
                    "Left out in all: {names}.", names=listed(self.reading.left_out, MOST_COLUMNS)
                )
        yield from how_to_overrule(sheet, self.reading.left_out)
        yield from map(str, sheet.notes)
        yield from islice(self._far_out(), MOST_FAR_OUT)
        if incomplete := int(self.reading.features.isna().any(axis=1).sum()):
            yield tr(
                "Rows with a missing value among their numbers: {incomplete:,}. They are "
                "kept, and each such value is filled with the median of its column in the "
                "training rows.",
                incomplete=incomplete,
            )
        yield from self._split()
        yield from self._choice_of_k()
        yield from self.warnings()

    def _line_for(self, name: str) -> list[str]:
        sheet, left_out = self.reading.sheet, self.reading.left_out
        if name == sheet.label.name:
            notes = list(map(str, sheet.label.notes))
            if sheet.label.column:
                return [name, *_spread(sheet.label.column), "", " ".join(notes)]
            return [name, *[""] * 4, " ".join([tr("Holds the classes."), *notes])]
        column = sheet.columns[name]
        sentences = list(map(str, notes_on_column(column, left_out)))
        if name not in left_out and column.words:
            sentences.append(
                tr("Its words: {words}.", words=listed(column.choices or column.words, 50))
            )
        elif name not in left_out:
            sentences.insert(0, tr("Used as numbers."))
        return [name, *_spread(column), f"{np.isnan(column.values).sum():,}", " ".join(sentences)]

    def _far_out(self) -> Iterator[Part]:
        for column in [self.reading.sheet.label.column, *self.reading.used]:
            if column and not column.words and (far := far_out(column.values)).any():
                values = listed(column.values[far], show=as_text)
                yield Stressed(
                    tr(
                        "Check {name} on {lines}.",
                        name=quoted(column.name),
                        lines=where(self.reading.sheet.lines[far]),
                    ),
                    tr(
                        "Far from the other values, but used: {values}. A typo or another unit "
                        "can be corrected in the file, or with replace=.",
                        values=values,
                    ),
                )

    def _split(self) -> Iterator[Part]:
        everyone = self.reading.labels
        yield Heading(tr("The rows") if self.train.regression else tr("The classes"))
        yield tr(
            "Of {rows:,} rows, {training:,} are for training and {test:,} put away for the "
            "test (seed {seed}).",
            rows=len(everyone),
            training=len(self.train),
            test=len(everyone) - len(self.train),
            seed=self.seed,
        )
        yield from self.train.notes
        if self.train.regression:
            return
        rows = everyone.value_counts().sort_index()
        training = self.train.labels.value_counts().reindex(rows.index, fill_value=0)
        header = [tr("class"), tr("rows"), tr("training"), tr("test")]
        yield pd.DataFrame(
            zip(rows.index, rows, training, rows - training), columns=header, dtype=object
        )

    def _choice_of_k(self) -> Iterator[Part]:
        k, largest, best, labels = self.k, len(self.scores), self.scores[self.k], self.train.labels
        yield Heading(tr("Cross-validation chose k = {k}", k=k))
        sentences = [
            tr(
                "With min-max scaling, on the training rows alone, we tried k = 1 to {largest}.",
                largest=largest,
            )
        ]
        if self.train.regression:
            sentences.append(
                tr(
                    "The smallest mean absolute error is {best}, against a baseline of {baseline}.",
                    best=amount(best, labels),
                    baseline=amount(self.baseline, labels),
                )
            )
        else:
            sentences.append(
                tr(
                    "The best mean accuracy is {best}, against a baseline of {baseline}.",
                    best=percent(best),
                    baseline=percent(self.baseline),
                )
            )
        sentences.append(
            tr(
                "On a tie, the smallest k wins. The best of many tries is partly luck, so this is "
                "not the score to report."
            )
        )
        yield " ".join(sentences)
        if is_near_the_edge(k, largest):
            yield tr("The best k is near the largest that a study can try on this table.")
        yield self._draw_scores

    def _draw_scores(self, plots: Any) -> None:
        draw = plots.error_curve if self.train.regression else plots.accuracy_curve
        draw(self.scores, tr("k (neighbours)"), chosen=self.k, baseline=self.baseline)


def _spread(column: Column) -> list[str]:
    """The lowest, middle and highest value, if they are numbers."""
    known = column.values[~np.isnan(column.values)]
    if column.kind != "numbers" or not len(known) or column.odd is not None:
        return ["", "", ""]
    return [f"{value:.10g}" for value in np.quantile(known, [0, 0.5, 1])]
