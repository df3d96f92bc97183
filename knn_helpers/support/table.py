"""A table to show in a notebook."""

import pandas as pd

from .display import hide_dollars


class Table(pd.DataFrame):
    """A DataFrame whose labels, such as "$5-$10", Jupyter shows as typed."""

    def _repr_html_(self) -> str:
        return hide_dollars(self.to_html(max_rows=60, max_cols=30, border=0))
