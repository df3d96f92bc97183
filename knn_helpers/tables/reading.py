"""What a table became, column by column."""

from dataclasses import dataclass
from typing import Any

import pandas as pd


@dataclass(frozen=True)
class Column:
    name: str
    kind: str  # "label", "numbers", "words", "text" or "empty"
    features: tuple[str, ...]  # none if it was left out
    fate: str


@dataclass(frozen=True)
class Reading:
    source: str
    features: pd.DataFrame
    labels: "pd.Series[Any]"
    columns: list[Column]
    notes: list[str]

    def encode(self, query: Any) -> pd.DataFrame:
        """Rows in the table's own terms, as features."""
        rows = query if isinstance(query, pd.DataFrame) else pd.DataFrame([query])
        return rows.reindex(columns=self.features.columns).astype(float)
