"""What a table became, column by column."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from ..dataset import Dataset
from ..support.checks import LARGEST_VALUE, Floats
from ..support.errors import InputError
from .numeric import GAPS, read_number
from .words import NOT_KNOWN, as_text, distinct, find_column, folded, listed, quoted, where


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

    @property
    def fate(self) -> str:
        if self.kind == "label":
            return " ".join(["Holds the classes.", *self.said])
        is_plain = self.features and self.kind == "numbers"
        return " ".join(["Used as numbers.", *self.said] if is_plain else self.said)

    def as_features(self, values: Floats) -> Floats:
        """From its numbers, or from each row's place in `words`."""
        if len(self.features) < len(self.words) or not self.words:
            return values[:, None]
        return values[:, None] == np.arange(len(self.words))

    def value_of(self, cell: object) -> float:
        """What a query's cell stands for: a number, a place in `words`, or NaN for a gap."""
        text, (number, unit, mark) = as_text(cell), read_number(cell)
        near = [word for word in self.words if folded(word) == folded(text)]
        if text in near or len(near) == 1:
            return self.words.index(text if text in near else near[0])
        is_gap = text in NOT_KNOWN if self.words else text.lower() in GAPS
        if is_gap or number in self.gap_codes:
            return np.nan
        is_plain = unit in ("", self.unit) and mark != ",?" and abs(number) <= LARGEST_VALUE
        if is_plain and not self.words:
            return number
        choice = f"one of {listed(self.words, most=60)}" if self.words else "a plain number"
        raise InputError(f"{quoted(self.name)} cannot be {quoted(text)}. Give {choice}, or None.")


@dataclass(frozen=True)
class Reading:
    source: str
    features: pd.DataFrame  # NaN is a gap among numbers
    labels: "pd.Series[Any]"
    columns: list[Column]
    notes: list[str]  # all that was left out, merged or assumed
    remarks: list[str]  # those of the notes that no column's fate repeats
    lines: "pd.Index[int]"  # where each row stands in the source

    def encode(self, query: Any) -> pd.DataFrame:
        """Turn a dict or DataFrame in the table's own terms into rows like those of `features`."""
        if isinstance(query, Mapping | pd.Series):
            query = dict(query)
            query = query if any(map(pd.api.types.is_list_like, query.values())) else [query]
        try:
            rows = pd.DataFrame(query)
        except (ValueError, TypeError):
            rows = pd.DataFrame()
        if rows.empty or (rows.columns.dtype.kind == "i" and not hasattr(query, "columns")):
            raise InputError('Give each value with the name of its column, as in {"wing cm": 20}.')
        names = [column.name for column in self.columns]
        given = {find_column(str(name), names): cells for name, cells in rows.items()}
        used = [column for column in self.columns if column.features]
        if lacking := [column.name for column in used if column.name not in given]:
            raise InputError(f"The query lacks {listed(lacking)}. Give a value, or None for a gap.")
        features: dict[str, Floats] = {}
        for column in used:
            found, cells = distinct(given[column.name])
            values = np.array([*map(column.value_of, cells), np.nan])[found]
            features.update(zip(column.features, column.as_features(values).T))
        return pd.DataFrame(features, rows.index, self.features.columns, float)

    def decode(self, row: int) -> dict[str, Any]:
        """The row at this position in the table's own terms, with None for a gap."""
        features, query = self.features.iloc[row], dict[str, Any]()
        for column in (column for column in self.columns if column.features):
            own = features[list(column.features)].tolist()
            if column.words:
                own = [1 - own[0], *own] if len(own) < len(column.words) else own
                query[column.name] = column.words[own.index(1)] if 1 in own else None
            else:
                query[column.name] = None if np.isnan(own[0]) else own[0]
        return query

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
