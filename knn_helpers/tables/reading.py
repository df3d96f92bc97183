"""What a table became, column by column."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from ..dataset import Dataset
from ..support.checks import Floats
from ..support.errors import InputError
from .words import listed, where


@dataclass
class Column:
    name: str
    kind: str  # "label", "numbers", "words", "text", "dates" or "empty"
    said: list[str] = field(default_factory=list)  # what is worth a note
    features: tuple[str, ...] = ()  # none for the label, or if it was left out
    words: tuple[str, ...] = ()  # each has a feature, but the first of two may do without
    unit: str = ""
    gap_codes: list[int] = field(default_factory=list)
    fault: str = ""  # why it cannot be used as it stands

    def as_features(self, values: Floats) -> Floats:
        """From its numbers, or from each row's place in `words`."""
        if len(self.features) < len(self.words) or not self.words:
            return values[:, None]
        return values[:, None] == np.arange(len(self.words))


@dataclass(frozen=True)
class Reading:
    source: str
    features: pd.DataFrame  # NaN is a gap among numbers
    labels: "pd.Series[Any]"
    columns: list[Column]
    notes: list[str]  # all that was left out, merged or assumed
    remarks: list[str]  # those of the notes that no column's fate repeats
    lines: "pd.Index[int]"  # where each row stands in the source
    owners: dict[str, Floats]  # unused columns that seem to say whose each row is

    def without_gaps(self) -> Dataset:
        """The rows that have no gap among their numbers."""
        lost = self.features.isna().any(axis="columns").to_numpy()
        if not lost.any():
            return Dataset(self.features, self.labels, self.notes)
        gaps = self.features.isna().sum().sort_values(ascending=False, kind="stable")
        names, left = listed(gaps.index[gaps > 0]), self.labels[~lost].reset_index(drop=True)
        advice = "A Study keeps such rows. Or choose other columns with features=[...]."
        if left.nunique() < 2:
            raise InputError(f"The gaps in {names} leave fewer than two classes. {advice}")
        lines = where(self.lines[lost])
        notes = [f"Left out {lost.sum()} of {len(lost)} rows ({lines}) for a gap in {names}."]
        if gone := self.labels[~self.labels.isin(left)].unique().tolist():
            notes.append(f"That leaves no rows with the label {listed(gone)}.")
        notes += [advice] if lost.mean() > 0.2 else []
        rows = pd.DataFrame(
            self.features.to_numpy()[~lost], None, self.features.columns, copy=False
        )
        return Dataset(rows, left, self.notes + notes)
