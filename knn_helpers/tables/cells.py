"""Have pandas parse the rows, into a table whose index is each row's line number."""

import csv
import io
import re
from collections import Counter

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .layout import Layout
from .numeric import GAPS, is_number
from .separators import Row, split_rows
from .words import listed, quoted

NO_MARK = "\x01"  # as pandas' decimal mark, it keeps 1.234 and 1,234 as text for a closer look


def read_cells(layout: Layout, notes: list[str]) -> pd.DataFrame:
    """The rows and columns that hold something. An empty cell is NaN."""
    try:
        try:
            cells = _parse(layout.body, layout)
        except pd.errors.ParserError:
            cells = _parse(_with_even_rows(layout), layout)
    except (pd.errors.ParserError, csv.Error):
        odd = (n for n, line in enumerate(layout.body.split("\n")) if line.count('"') % 2)
        raise _open_quote(layout.first_line + next(odd, 0)) from None
    cells.index = pd.Index(layout.first_line + np.arange(len(cells)) + _breaks_above(cells, layout))

    filled = cells.notna().to_numpy()
    kept = [place for place, name in enumerate(layout.names) if name or filled[:, place].any()]
    if len(kept) < len(layout.names) or not filled.any(axis=1).all():
        cells = cells.loc[filled.any(axis=1), kept]
    names = [layout.names[place] or unnamed(position) for position, place in enumerate(kept)]
    if not layout.has_header:
        notes.append(
            f"The file has no header, so its columns are called {quoted(names[0])} to "
            f"{quoted(names[-1])}."
        )
    return cells.set_axis(_told_apart(names, notes), axis="columns")


def unnamed(position: int) -> str:
    return f"column {position}"


def _parse(body: str, layout: Layout) -> pd.DataFrame:
    places = range(len(layout.names))
    # pandas takes the width from the first row, and complains only of later rows that are longer.
    first_row = layout.separator.join("0" * len(places))
    return pd.read_csv(
        io.BytesIO(f"{first_row}\n{body}".encode()),
        sep=r"\s+" if layout.separator == " " else layout.separator,
        decimal=layout.decimal or NO_MARK,
        header=None,
        dtype=dict.fromkeys(layout.text_columns, object),
        # "NA" and "-" can be classes, so among words only an empty cell is a gap so far.
        na_values={
            place: [""] if place in layout.text_columns else list(GAPS - {"None", "none"})
            for place in places
        },
        keep_default_na=False,
        skipinitialspace=True,
        skip_blank_lines=False,  # they count in line numbers
        low_memory=False,  # or one column could be half numbers and half text
    ).iloc[1:]


def _with_even_rows(layout: Layout) -> str:
    """The body again, with no row that is longer than the header."""
    text = io.StringIO()
    rows = (_shortened(row, layout) for row in split_rows(layout.body, layout.separator))
    csv.writer(text, delimiter=layout.separator, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _shortened(row: Row, layout: Layout) -> list[str]:
    width = len(layout.names)
    if len(row.cells) <= width:
        return row.cells
    filled = [cell.strip() for cell in row.cells if cell.strip()]
    if layout.separator == "\t" and len(filled) == width:
        return filled
    if not "".join(row.cells[width:]).strip():
        return row.cells[:width]
    if not any(map(is_number, filled[:width])):
        return [" ".join(filled)]  # a remark that happens to hold the separator
    sign = {" ": "a space", "\t": "a tab"}.get(layout.separator, quoted(layout.separator))
    raise ValueError(
        f"Line {layout.first_line + row.line - 1} has {len(row.cells)} values, but the table has "
        f"{width} columns: {listed(row.cells)}. Give each column a name and one value. "
        f"If a value has {sign} inside it, put that value in double quotes."
    )


def _breaks_above(cells: pd.DataFrame, layout: Layout) -> NDArray[np.int64]:
    """For each row, the number of line breaks inside quoted cells above it."""
    breaks = np.zeros(len(cells), dtype=np.int64)
    if '"' not in layout.body or layout.body.rstrip("\n").count("\n") < len(cells):
        return breaks
    # A whole row inside one cell means that a stray quote swallowed it.
    sign = re.escape(layout.separator)
    swallowed = re.compile(rf"\n(?=.*\d)(?:[^{sign}\n]*{sign}){{{len(layout.names) - 1}}}")
    suspects = np.zeros(len(cells), dtype=bool)
    for _, column in cells.select_dtypes(exclude="number").items():
        texts = column.fillna("").astype(str)
        breaks += texts.str.count("\n").to_numpy(dtype=np.int64)
        suspects |= np.array([bool(swallowed.search(text)) for text in texts])
    above = breaks.cumsum() - breaks
    if suspects.any():
        raise _open_quote(layout.first_line + int(suspects.argmax() + above[suspects.argmax()]))
    return above


def _open_quote(line: int) -> ValueError:
    return ValueError(f'Line {line} opens a quote (") and does not close it. Remove or close it.')


def _told_apart(names: list[str], notes: list[str]) -> list[str]:
    taken, seen = set(names), Counter[str]()
    unique = []
    for name in names:
        seen[name] += 1
        while seen[name] > 1 and f"{name} ({seen[name]})" in taken:
            seen[name] += 1
        unique.append(f"{name} ({seen[name]})" if seen[name] > 1 else name)
    if renamed := [name for name in unique if name not in taken]:
        notes.append(f"Some columns have the same name, so later ones became {listed(renamed)}.")
    return unique
