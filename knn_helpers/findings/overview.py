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
from ..tables.words import as_text, listed, quoted, where
from .doubts import far_out, scores_alone
from .origin import Origin
from .page import Heading, Page, Part, Stressed, percent
from .reading import Reading
from .wording import fate, how_to_overrule

MOST_COLUMNS, MOST_FAR_OUT = 100, 5  # to show
NEARLY = 0.01  # of accuracy
NOT_YOURS = "This is the course's example, a table of invented birds. It is not your own data."


def best_is_near_the_edge(means: "pd.Series[float]") -> bool:
    """Whether the best k is in the last fifth of those tried, so the curve may still be rising."""
    return int(means.argmax()) >= 0.8 * len(means)


@dataclass(frozen=True, repr=False, eq=False)
class Overview(Page):
    origin: Origin
    reading: Reading
    groups: Groups
    train: Dataset
    means: "pd.Series[float]"
    seed: int

    @property
    def most_common(self) -> tuple[Any, float]:
        """The baseline's guess, and its share of the training rows."""
        label, rows = vote(self.train.labels)[0]
        return label, rows / len(self.train)

    @cached_property
    def enough_alone(self) -> list[str]:
        """The columns that reach the study's score by themselves, if it is a good one."""
        best, (_, baseline) = self.means.max(), self.most_common
        luck = 3 * np.sqrt(baseline * (1 - baseline) / len(self.train))  # three deviations
        if len(self.reading.used) == 1 or best - baseline <= max(luck, (1 - baseline) / 4):
            return []
        rows = self.train.labels.index.to_numpy()
        scores = scores_alone(self.reading, rows, self.groups.numbers, self.seed)
        return [name for name, score in scores.items() if score >= best - NEARLY]

    def opening(self, title: str) -> Iterator[Part]:
        yield Heading(title.format(source=self.origin.name, label=self.reading.labels.name))
        if self.origin.is_example:
            yield Stressed(NOT_YOURS)

    def warnings(self) -> Iterator[Part]:
        """What may flatter the score. The test repeats it."""
        if self.groups.are_too_few:
            yield Stressed(
                f"There are too few groups in {quoted(self.groups.name)} to keep each on one side.",
                "The rows were split one by one, so kNN may score just by recognising a person or "
                "thing. Collect rows from more of them. If each row stands alone, use "
                "groups=False.",
            )
        for name in self.enough_alone:
            yield Stressed(
                f"{quoted(name)} alone scores about as well as all the columns, or better.",
                "It may simply be a good feature. But if you would know it only after the label, "
                "add it to leave_out=. If it says whose row it is, give it as groups=.",
            )

    def _parts(self) -> Iterator[Part]:
        sheet = self.reading.sheet
        yield from self.opening('A study of {source}: predicting "{label}"')
        header = ["column", "lowest", "middle", "highest", "missing", "what became of it"]
        yield pd.DataFrame(map(self._line_for, sheet.names[:MOST_COLUMNS]), columns=header)
        if len(sheet.names) > MOST_COLUMNS:
            yield f"Those are the first {MOST_COLUMNS} of {len(sheet.names):,} columns."
            if self.reading.left_out:
                yield f"Left out in all: {listed(self.reading.left_out, MOST_COLUMNS)}."
        yield from how_to_overrule(sheet, self.reading.left_out)
        yield from map(str, sheet.notes)
        yield from islice(self._far_out(), MOST_FAR_OUT)
        if incomplete := int(self.reading.features.isna().any(axis=1).sum()):
            yield (
                f"Rows with a missing value among their numbers: {incomplete:,}. They are kept, "
                "and each such value is filled with the median of its column in the training rows."
            )
        yield from self._classes()
        yield from self._choice_of_k()
        yield from self.warnings()

    def _line_for(self, name: str) -> list[str]:
        sheet, left_out = self.reading.sheet, self.reading.left_out
        if name == sheet.label.name:
            return [name, *[""] * 4, " ".join(["Holds the classes.", *map(str, sheet.label.notes)])]
        column, spread = sheet.columns[name], ["", "", ""]
        known, sentences = column.values[~np.isnan(column.values)], fate(column, left_out)
        if column.kind == "numbers" and len(known) and column.odd is None:
            spread = [f"{value:.10g}" for value in np.quantile(known, [0, 0.5, 1])]
        if name not in left_out and column.words:
            sentences.append(f"Its words: {listed(column.choices or column.words, 50)}.")
        elif name not in left_out:
            sentences.insert(0, "Used as numbers.")
        return [name, *spread, f"{len(column.values) - len(known):,}", " ".join(sentences)]

    def _far_out(self) -> Iterator[Part]:
        for column in self.reading.used:
            if not column.words and (far := far_out(column.values)).any():
                values = listed(column.values[far], show=as_text)
                yield Stressed(
                    f"Check {quoted(column.name)} on {where(self.reading.sheet.lines[far])}.",
                    f"Far from the other values, but used: {values}. A typo or another unit can "
                    "be corrected in the file, or with replace=.",
                )

    def _classes(self) -> Iterator[Part]:
        everyone = self.reading.labels
        yield Heading("The classes")
        yield (
            f"Of {len(everyone):,} rows, {len(self.train):,} are for training and "
            f"{len(everyone) - len(self.train):,} put away for the test (seed {self.seed})."
        )
        yield from self.train.notes
        rows = everyone.value_counts().sort_index()
        training = self.train.labels.value_counts().reindex(rows.index, fill_value=0)
        sizes = {"class": rows.index, "rows": rows, "training": training, "test": rows - training}
        yield pd.DataFrame(sizes)

    def _choice_of_k(self) -> Iterator[Part]:
        k, largest = self.means.idxmax(), len(self.means)
        _, baseline = self.most_common
        yield Heading(f"Cross-validation chose k = {k}")
        yield (
            f"With min-max scaling, on the training rows alone, we tried k = 1 to {largest}. The "
            f"best mean accuracy is {percent(self.means.max())}, against a baseline of "
            f"{percent(baseline)}. On a tie, the smallest k wins. The best of many tries is partly "
            "luck, so this is not the score to report."
        )
        if best_is_near_the_edge(self.means):
            yield "The best k is near the largest that a study can try on this table."
        yield lambda plots: plots.accuracy_curve(
            self.means, "k (neighbours)", chosen=k, baseline=baseline
        )
