"""Have pandas parse the rows, into a table whose index is each row's line number."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..search import threads
from ..support.errors import InputError
from .layout import Layout
from .numeric import GAPS, is_number
from .separators import Row, text_rows
from .words import listed, quoted

PIECE = 2_000_000  # characters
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
    cells.index = pd.RangeIndex(len(cells)) + layout.first_line
    if '"' in layout.body and layout.body.count("\n", 0, -1) >= len(cells):
        cells.index += _breaks_above(cells, layout)

    filled = cells.notna()
    kept = [place for place, name in enumerate(layout.names) if name or filled[place].any()]
    if len(kept) < len(layout.names):
        cells = cells[kept]
    if not (rows := filled.any(axis="columns")).all():
        cells = cells[rows]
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
    """A long table is parsed in pieces, side by side, unless the pieces then disagree."""
    pieces = list(_pieces(body))
    if len(pieces) > 1:
        with ThreadPoolExecutor(threads.available()) as pool, suppress(pd.errors.ParserError):
            parts = list(pool.map(lambda piece: _read_csv(body[piece], layout), pieces))
            # Whole numbers mix with fractions, but not with text or with true and false.
            kinds = {
                "".join(dtype.kind for dtype in part.dtypes).replace("i", "f") for part in parts
            }
            if len(kinds) == 1:
                return pd.concat(parts, ignore_index=True)
    return _read_csv(body, layout)


def _pieces(body: str) -> Iterator[slice]:
    """Cut at line ends. A cut inside quotes leaves one open, which pandas refuses."""
    start = 0
    while start < len(body):
        end = body.find("\n", start + PIECE) + 1 or len(body)
        yield slice(start, end)
        start = end


def _read_csv(body: str, layout: Layout) -> pd.DataFrame:
    places = range(len(layout.names))
    # pandas takes the width from the first row, and complains only of later rows that are longer.
    first_row = layout.separator.join("0" * len(places))
    # "NA" and "-" can be classes, so among words only an empty cell is a gap so far.
    gaps = list(GAPS - {"None", "none"})
    na_values: Any = {place: [""] if place in layout.text_columns else gaps for place in places}
    return pd.read_csv(
        io.BytesIO(f"{first_row}\n{body}".encode()),
        sep=r"\s+" if layout.separator == " " else layout.separator,
        decimal=layout.decimal or NO_MARK,
        header=None,
        dtype=layout.text_columns,
        na_values=na_values,
        keep_default_na=False,
        skipinitialspace=" " in body,  # it slows pandas by a third
        skip_blank_lines=False,  # they count in line numbers
        low_memory=False,  # in its own pieces, pandas can miss a row that is too long
    ).iloc[1:]


def _with_even_rows(layout: Layout) -> str:
    """The body again, with no row that is longer than the header."""
    text = io.StringIO()
    rows = (_shortened(row, layout) for row in text_rows(layout.body, layout.separator))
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
    raise InputError(
        f"Line {layout.first_line + row.line - 1} has {len(row.cells)} values, but the table has "
        f"{width} columns: {listed(row.cells)}. Give each column a name and one value. "
        f"If a value has {sign} inside it, put that value in double quotes."
    )


def _breaks_above(cells: pd.DataFrame, layout: Layout) -> NDArray[np.int64]:
    """For each row, the number of line breaks inside quoted cells above it."""
    breaks = np.zeros(len(cells), dtype=np.int64)
    swallowed = np.zeros(len(cells), dtype=bool)
    for _, column in cells.select_dtypes(exclude="number").items():
        for row, cell in enumerate(column):
            if isinstance(cell, str) and "\n" in cell:
                breaks[row] += cell.count("\n")
                swallowed[row] |= any(_is_whole_row(line, layout) for line in cell.split("\n"))
    above: NDArray[np.int64] = breaks.cumsum() - breaks
    if swallowed.any():
        raise _open_quote(layout.first_line + int(swallowed.argmax() + above[swallowed.argmax()]))
    return above


def _is_whole_row(line: str, layout: Layout) -> bool:
    """A row inside one cell shows that a stray quote has swallowed it."""
    cells = line.split(layout.separator)
    return len(cells) == len(layout.names) and any(map(is_number, cells))


def _open_quote(line: int) -> InputError:
    return InputError(f'Line {line} opens a quote (") and does not close it. Remove or close it.')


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
