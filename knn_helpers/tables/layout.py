"""Turn lines into a table: find the separator and the header, and even the rows out."""

import csv
import re
import tempfile
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice
from statistics import median_low, mode

import pandas as pd

from ..support.errors import InputError
from .numeric import GAPS, is_number, read_number
from .words import NOT_KNOWN, are_few, find_column, folded, listed, tidy, where

Row = tuple[int, list[str]]  # the line where it starts, counting from 1 as an editor does

TOP_ROWS, JUDGED_COLUMNS = 60, 50  # the layout is judged from these
PADDING = "  "  # stands for any run of spaces that lines columns up
SEPARATORS = ["\t", ";", "|", ",", "，", " ", PADDING]  # the first wins a tie
NO_HEADER = 'The file has no header, so its columns are called "column 0", "column 1" and so on.'


def split_lines(lines: Iterable[str], separator: str) -> Iterator[Row]:
    if separator == PADDING:
        lines, separator = (re.sub(r"\s*  \s*", "\t", line.strip(" ")) for line in lines), "\t"
    elif separator == " ":
        lines = (line.strip() for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    with suppress(csv.Error):  # a cell that never ends
        for cells in reader:
            if reader.line_num > line and _has_swallowed_rows(cells, separator):
                break
            yield line, cells
            line = reader.line_num + 1
        else:
            return
    raise InputError(f'Line {line} opens a quote (") and does not close it. Remove or close it.')


def _has_swallowed_rows(cells: list[str], separator: str) -> bool:
    inside = (line.split(separator) for cell in cells for line in cell.split("\n") if "\n" in cell)
    rows = [row for row in inside if len(row) >= max(2, len(cells))]
    return len(rows) > 2 or any(is_number(cell) for row in rows for cell in row)


def has_name(cells: list[str], label: object) -> bool:
    return isinstance(label, str) and folded(label) in map(folded, cells)


def find_separator(lines: list[str], label: object) -> str:
    """One that gives even rows: by choice with the label's name, then with most numbers."""
    splits: dict[str, list[list[str]]] = {separator: [] for separator in SEPARATORS}
    for separator, rows in splits.items():
        with suppress(InputError):  # the rows above an open quote will do
            rows.extend(row for _, row in split_lines(lines, separator) if len(row) > 1)
    # A space is no separator in "red,4 stars", though it may be in "21,5 gull".
    splits[" "] = [row for row in splits[" "] if not re.search(r"[;|\t]|,\D|\D,", " ".join(row))]
    even = {separator: _usual(rows) for separator, rows in splits.items()}

    def promise(separator: str) -> tuple[bool, bool, int, int]:
        rows = even[separator]
        return (
            2 * len(rows) > max(map(len, even.values())),
            any(has_name(row, label) for row in splits[separator]),
            median_low([sum(map(is_number, row[:JUDGED_COLUMNS])) for row in rows[-9:]] or [0]),
            len(rows),
        )

    return max(SEPARATORS, key=promise)


def _usual(rows: list[list[str]]) -> list[list[str]]:
    """The rows of the commonest length."""
    width = mode(map(len, reversed(rows))) if rows else 0
    return [row for row in rows if len(row) == width]


def _filled(row: list[str]) -> int:
    return len(row) - row.count("")


def _find_header(rows: list[list[str]], label: object) -> tuple[int, bool]:
    """Where the table starts, below any titles, and whether it starts with a header."""
    usual = _usual([row for row in rows if _filled(row) > 1])
    if not usual:
        raise InputError("The file is empty, or has only one column. A table needs at least two.")
    full = median_low(map(_filled, usual))
    wide = [at for at, row in enumerate(rows) if _filled(row) >= max(2, full / 2)]
    named = [at for at in wide if has_name(rows[at], label)]
    if len({tuple(rows[at]) for at in named}) == 1:  # in several different rows, it is a class
        return named[0], True
    columns = [[tidy(cell) for cell in column] for column in islice(zip(*usual), JUDGED_COLUMNS)]
    headers = []
    for at in wide:
        if _is_names(rows[at], columns):
            headers.append(at)
        elif _filled(rows[at]) >= full:
            break
    if headers:
        return max(headers, key=lambda at: (at in named, min(_filled(rows[at]), full), at)), True
    return rows.index(usual[0]), False


def _is_names(row: list[str], columns: list[list[str]]) -> bool:
    """Each cell votes: a name is unlike the rest of its column, and a value is like it."""
    votes, numbers = 0, []
    for cell, column in zip(map(tidy, row), columns):
        others = [other for other in column if other != cell and other.lower() not in GAPS]
        if is_number(cell):
            numbers.append(cell)
        elif cell.lower() in GAPS:
            continue
        elif 2 * sum(map(is_number, others[:9])) > len(others[:9]):
            votes += sum(map(str.isalpha, cell)) >= sum(map(str.isdigit, cell))  # not "2l.5"
        else:
            votes += -1 if column.count(cell) > 1 else are_few(len(set(others)), len(others))
    from_pandas = numbers == [str(n) for n in range(len(numbers))] and votes + len(numbers) > 2
    return votes > len(numbers) or (from_pandas and votes >= 0)


def table_of(rows: Iterator[Row], separator: str, label: object, notes: list[str]) -> pd.DataFrame:
    """The cells, by line number. `attrs["mark"]` is the decimal mark, if the top shows it."""
    rows = (row for row in rows if any(row[1]))
    top = list(islice(rows, TOP_ROWS))
    start, has_header = _find_header([row for _, row in top], label)
    if start:
        titles = listed((" ".join(row) for _, row in top[:start]), most=2)
        notes.append(f"Left out {_where([n for n, _ in top[:start]])}, above the table: {titles}.")
    header, top = top[start][1] if has_header else [], top[start + has_header :]
    width = mode(len(row) for _, row in top) if top else 0
    if not has_header:
        notes.append(NO_HEADER)
    names = [tidy(name) for name in header] or [""] * width
    if len(names) == width - 1 and [row[0] for _, row in top[:3]] == ["1", "2", "3"]:
        names.insert(0, "")  # R's write.table gives its row numbers no name
    if has_header and not names[0] and any(row[0] for _, row in top):
        names[0] = "Unnamed: 0"  # as pandas calls the row numbers that it wrote

    rows = _evened(chain(top, rows), header, names, separator, notes)
    top = list(islice(rows, TOP_ROWS))
    if not top:
        raise InputError("The file has a header, but no rows below it. Add the examples.")
    columns = list(zip(*(row for _, row in top)))
    places = [at for at, column in enumerate(columns) if any(column) or names[at]]
    known = told_apart([names[at] for at in places])
    label_place = places[known.index(find_column(label, known))]
    table = _parse(chain(top, rows), columns, label_place)
    places = [at for at, name in enumerate(names) if name or table[at].count()]
    return table[places].set_axis([names[at] for at in places], axis="columns")


def _evened(
    rows: Iterable[Row], header: list[str], names: list[str], separator: str, notes: list[str]
) -> Iterator[Row]:
    """The rows, each with one cell for each name."""
    width, short = len(names), []
    needed = max((at + 1 for at, name in enumerate(names) if name), default=width)
    for line, row in rows:
        if len(row) != width:
            filled = [cell for cell in row if cell.strip()]
            if separator == "\t" and len(filled) == width:  # tabs that line the columns up
                row = filled
            elif "".join(row[width:]).strip():
                raise InputError(
                    f"Line {line} has {len(row)} values, but the table has {width} columns: "
                    f"{listed(row)}. Give each column one name and one value. If a value has the "
                    "separator inside it, put that value in double quotes."
                )
            elif len(row) < needed and len(filled) > 1:
                short.append(line)
            row = (row + [""] * width)[:width]
        if row != header:
            yield line, row
    if short:
        notes.append(
            f"There are fewer values than names on {_where(short)}. The last columns were taken "
            "to be the empty ones. If they are not, write ? in the place of each missing value."
        )


def _parse(rows: Iterable[Row], top: list[tuple[str, ...]], label_place: int) -> pd.DataFrame:
    """Have pandas read the plain numbers, so that a large table is never held as text."""
    samples = {cell for column in top[:JUDGED_COLUMNS] for cell in column}
    marks = {read_number(cell).mark for cell in samples} & {".", ","}
    mark = marks.pop() if len(marks) == 1 else ""
    # Labels and words stay as written: 3.10 is not 3.1, and NA may be North America.
    # pandas looks for gaps even in what a converter gives, but not behind a space.
    words = [
        at
        for at, column in enumerate(top)
        if re.search("[a-z+]", "".join(set(column) - NOT_KNOWN), re.I)
    ]
    as_written = lru_cache(maxsize=10_000)(lambda cell: f" {cell}" if cell else None)
    with tempfile.TemporaryFile("w+", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([*row, line] for line, row in rows)
        file.seek(0)
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            table = pd.read_csv(
                file,
                header=None,
                index_col=len(top),
                decimal=mark or "\x01",  # with no mark, 1.234 stays text for a closer look
                converters=dict.fromkeys([label_place, *words], as_written),
                na_values=list(NOT_KNOWN),
                keep_default_na=False,
            )
    table.attrs["mark"] = mark
    return table.rename_axis("line")


def _where(lines: list[int]) -> str:
    return where(pd.Index(lines, name="line"))


def unnamed(position: int) -> str:
    return f"column {position}"


def told_apart(names: Iterable[object]) -> list[str]:
    """A name for each column: a second "x" becomes "x (2)"."""
    seen = Counter[str]()
    for position, given in enumerate(names):
        name = first = tidy(str(given)) or unnamed(position)
        while name in seen:
            seen[first] += 1
            name = f"{first} ({seen[first]})"
        seen[name] = 1
    return list(seen)
