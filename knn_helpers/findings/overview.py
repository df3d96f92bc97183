"""What a study did before it opened the test set."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import pandas as pd

from ..core import vote
from ..dataset import Dataset
from ..tables import Column, Reading
from .example import NOT_YOURS
from .page import MOST_NAMED, Heading, Page, Part, Stressed, percent, quoted

MOST_COLUMNS = 40  # in a wider table, neighbours with the same fate share a line


def best_is_near_the_edge(means: "pd.Series[float]") -> bool:
    """Whether the best k is in the last fifth of those tried, so the curve may still be rising."""
    return int(means.argmax()) >= 0.8 * len(means)


@dataclass(frozen=True, repr=False, eq=False)
class Overview(Page):
    reading: Reading
    train: Dataset
    means: "pd.Series[float]"
    seed: int
    is_example: bool

    @property
    def commonest(self) -> tuple[Any, float]:
        """The baseline's guess, and its share of the training rows."""
        label, rows = vote(self.train.labels)[0]
        return label, rows / len(self.train)

    def opening(self, title: str) -> Iterator[Part]:
        yield Heading(title.format(source=self.reading.source, label=self.reading.labels.name))
        if self.is_example:
            yield Stressed(NOT_YOURS)

    def _parts(self) -> Iterator[Part]:
        yield from self.opening('A study of {source}: predicting "{label}"')
        yield pd.DataFrame(self._columns(), columns=["column", "what became of it"])
        yield from self._how_to_overrule()
        yield from self.reading.remarks
        if gaps := int(self.reading.features.isna().any(axis=1).sum()):
            yield (
                f"Rows with a gap among their numbers: {gaps:,}. They are kept, and each gap is "
                "filled with the median of its column in the training rows."
            )
        yield from self._classes()
        yield from self._choice_of_k()

    def _columns(self) -> Iterator[tuple[str, str]]:
        columns = self.reading.columns
        for fate, run in groupby(columns, _fate):
            names = [column.name for column in run]
            if len(columns) > MOST_COLUMNS and len(names) > 2:
                names = [f"{names[0]} to {names[-1]} ({len(names):,} columns)"]
            yield from ((name, fate) for name in names)

    def _how_to_overrule(self) -> Iterator[str]:
        used = [column.name for column in self.reading.columns if column.features]
        if len(used) < len(self.reading.columns) - 1:
            names = json.dumps(used, ensure_ascii=False) if len(used) <= MOST_NAMED else "[...]"
            yield f"To use a column that was left out, add its name to features={names}."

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
        _, baseline = self.commonest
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


def _fate(column: Column) -> str:
    """With its words, since a misspelt one would become a feature of its own."""
    said = list(column.said)
    if column.kind == "label":
        said.insert(0, "Holds the classes.")
    elif column.words:
        said.append(f"Its words: {quoted(column.words)}.")
    elif column.features:
        said.insert(0, "Used as numbers.")
    return " ".join(said)
