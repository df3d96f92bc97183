"""Turn lines into a table: find the separator and the header, and leave the body to pandas."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from statistics import median_low, mode
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..support.errors import InputError
from ..support.language import tr
from .notes import Note, NoteKind
from .numeric import MISSING_NUMBER, is_number, read_number
from .spellings import MISSING
from .text import find_column, folded, listed, tidy, unique_names

Row = tuple[int, list[str]]  # its first line, counting from 1, and its cells

JUDGED = 60  # the layout is judged from this many rows and columns
PADDING = "  "  # stands for any run of spaces that lines columns up
SEPARATORS = ["\t", ";", "|", ",", "，", " ", PADDING]  # the first wins a tie


class Grid(NamedTuple):
    cells: pd.DataFrame  # with line numbers as its index
    decimal_mark: str  # "" if that is in doubt
    notes: list[Note]


def split_lines(lines: Iterable[str], separator: str) -> Iterator[Row]:
    if separator == PADDING:
        lines, separator = (re.sub(r"\s*  \s*", "\t", line.strip(" ")) for line in lines), "\t"
    elif separator == " ":
        lines = (line.strip() + "\n" for line in lines)
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
    with suppress(csv.Error):  # a cell that never ends
        for cells in reader:
            if "\n" in "".join(cells) and _swallows_rows(cells, separator):
                break
            yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
        else:
            return
    raise InputError(
        tr('Line {line} opens a quote (") and does not close it. Correct that.', line=line)
    )


def _swallows_rows(cells: list[str], separator: str) -> bool:
    """Whether the lines inside a quoted cell look like rows, and not like a long answer."""
    inside = [part.split(separator) for cell in cells if "\n" in cell for part in cell.split("\n")]
    swallowed = [part for part in inside if len(part) >= max(2, len(cells))]
    return len(swallowed) > 2 or any(map(is_number, chain(*swallowed)))


def has_name(row: list[str], label: object) -> bool:
    name = folded(label) if isinstance(label, str) else ""
    return bool(name) and name in folded(" ".join(row)) and name in map(folded, row)


def find_separator(lines: list[str], label: object) -> str:
    """One that gives even rows: by choice with the label's name, then with most numbers."""
    splits: dict[str, list[list[str]]] = {separator: [] for separator in SEPARATORS}
    for separator, rows in splits.items():
        with suppress(InputError):  # the rows above an open quote will do
            rows.extend(row for _, row in split_lines(lines, separator) if len(row) > 1)
    # A space is no separator in "red,4 stars", though it may be in "21,5 gull".
    splits[" "] = [row for row in splits[" "] if not re.search(r"[;|\t]|,\D|\D,", " ".join(row))]
    even = {separator: _usual(rows) for separator, rows in splits.items()}
    even[" "] = even[" "] if len(even[" "]) >= len(even[","]) else []

    def promise(separator: str) -> tuple[bool, bool, int, int]:
        rows = even[separator]
        return (
            2 * len(rows) > max(map(len, even.values())),
            any(has_name(row, label) for row in splits[separator]),
            median_low([sum(map(is_number, row[:JUDGED])) for row in rows[-9:]] or [0]),
            len(rows),
        )

    return max(SEPARATORS, key=promise)


def _usual(rows: list[list[str]]) -> list[list[str]]:
    """The rows of the most common length."""
    width = mode(map(len, reversed(rows))) if rows else 0
    return [row for row in rows if len(row) == width]


def _filled(row: list[str]) -> int:
    return len(row) - row.count("")


def _find_header(rows: list[list[str]], label: object) -> tuple[int, bool]:
    """Where the table starts, below any titles, and whether it starts with a header."""
    usual = _usual([row for row in rows if _filled(row) > 1])
    if not usual:
        raise InputError(
            tr("The file is empty, or has only one column. A table needs at least two.")
        )
    full = median_low(map(_filled, usual))
    wide = [at for at, row in enumerate(rows) if _filled(row) >= max(2, full / 2)]
    named = [at for at in wide if has_name(rows[at], label)]
    if len({tuple(rows[at]) for at in named}) == 1:  # in several different rows, it is a class
        return named[0], True
    headers = []
    for at in wide:
        if _is_names(rows[at], usual):
            headers.append(at)
        elif _filled(rows[at]) >= full:
            break
    if not headers:
        return rows.index(usual[0]), False
    headers = [at for at in headers if not rows[at][0].startswith("(")] or headers  # not (units)
    return max(reversed(headers), key=lambda at: min(_filled(rows[at]), full)), True


def _is_names(row: list[str], usual: list[list[str]]) -> bool:
    """Names have fewer numbers than examples. One may also be a value, if words top the numbers."""
    cells, others = row[:JUDGED], [other for other in usual if other != row]
    numbers = [cell for cell in cells if cell and (is_number(cell) or cell in MISSING)]
    words = [(at, cell) for at, cell in enumerate(cells) if cell and cell not in numbers]
    if any(cell in other[at : at + 1] for at, cell in words for other in others):
        heads = [name.lower() for name, cell in zip(cells, others[-1]) if is_number(cell)]
        return bool(heads) and not any(
            re.search(r"\d", name) or name in MISSING_NUMBER for name in heads
        )
    from_pandas = len(cells) > 2 and numbers == [str(n) for n in range(len(numbers))]
    most = max((sum(map(is_number, other[:JUDGED])) for other in others[-9:]), default=0)
    return 2 * len(numbers) <= most or (from_pandas and len(numbers) > 1)


def grid_of(rows: Iterator[Row], label: object, as_typed: bool, text: str, separator: str) -> Grid:
    """`text` is what the rows were split from, if any. `as_typed` keeps "?" and "NA" as text."""
    top = list(islice((row for row in rows if any(row[1])), JUDGED))
    start, has_header = _find_header([cells for _, cells in top], label)
    titles, first, top = [n for n, _ in top[:start]], top[start][1], top[start + has_header :]
    notes = [Note(NoteKind.TITLES, lines=pd.Index(titles))] if titles else []
    notes += [] if has_header else [Note(NoteKind.NO_HEADER)]
    if not has_header and separator == " " and "," in "".join(first):
        notes.append(Note(NoteKind.SPACES, cells=first))
    header, names = first if has_header else [], [tidy(n) if has_header else "" for n in first]
    starts = [cells[0] for _, cells in top]
    if starts[:3] == ["1", "2", "3"] and all(any(cells[len(names) :]) for _, cells in top[:9]):
        names.insert(0, "")  # R's write.table gives its row numbers no name
    if has_header and not names[0] and any(starts):
        names[0] = "Unnamed: 0"  # not translated: pandas' name for its row numbers
    if not (columns := list(zip(*(row for _, row, _ in _evened(top, header, names, separator))))):
        raise InputError(tr("The file has a header, but no rows below it. Add the examples."))

    # Labels and words stay as written: 3.10 is not 3.1, and NA may be North America.
    firsts = [min(set(column[:9]) - MISSING, default="") for column in columns]
    types = {at: "object" for at, cell in enumerate(firsts) if not is_number(cell)}
    with suppress(InputError):  # the caller refuses a label that is not there, with our notes
        places = [at for at, column in enumerate(columns) if names[at] or any(column)]
        known = unique_names([names[at] for at in places])
        types[places[known.index(find_column(label, known))]] = "object"
    missing = {at: {""} if as_typed or at in types else {"", "?", "NA"} for at in range(len(names))}
    mark = _decimal_mark(columns, separator)
    # With no decimal mark, 1.234 stays text for a closer look.
    options = {"dtype": types, "na_values": missing, "decimal": mark or "\x01"}

    if (cells := _parse_if_even(text, top[0][0], len(names), separator, options)) is None:
        even, is_short = io.StringIO(), {}
        writer = csv.writer(even, delimiter="\t")
        for line, row, short in _evened(chain(top, rows), header, names, separator):
            writer.writerow(row)
            is_short[line] = short
        cells = _parse(io.BytesIO(even.getvalue().encode()), "\t", options).set_axis(list(is_short))
        if any(is_short.values()):
            notes.append(Note(NoteKind.SHORT_ROWS, lines=cells.index[list(is_short.values())]))
    places = [at for at, name in enumerate(names) if name or cells[at].count()]
    return Grid(cells[places].set_axis([names[at] for at in places], axis=1), mark, notes)


def _parse_if_even(text: str, start: int, width: int, separator: str, options: Any) -> Any:
    """The body as it stands, if each line is one row with a cell for each name. Or else None."""
    body = io.BytesIO(content := text.encode())  # read in place, as each copy takes time
    above = [body.readline().strip() for _ in range(start - 1)]
    begin, blank_lines = body.tell(), len(content[-JUDGED:]) - len(content[-JUDGED:].rstrip(b"\n"))
    if len(separator.encode()) != 1 or any(content.find(row, begin) > 0 for row in above if row):
        return None  # pandas needs a plain separator, and would take a second header for a row
    signs = np.frombuffer(content, np.uint8)[begin : len(content) - blank_lines]
    lines = int(np.count_nonzero(signs == ord("\n"))) + 1  # NumPy counts faster than bytes
    if np.count_nonzero(signs == ord(separator)) == lines * (width - 1):
        with suppress(pd.errors.ParserError):
            if (cells := _parse(body, separator, options)).shape == (lines, width):
                return cells.set_axis(pd.RangeIndex(start, start + lines))
    return None


def _parse(body: io.BytesIO, separator: str, options: Any) -> Any:
    has_spaces = body.getvalue().find(b" ", body.tell()) >= 0  # skipping them slows pandas by half
    options = options | {"skipinitialspace": has_spaces, "keep_default_na": False}
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        return pd.read_csv(body, sep=separator, header=None, **options)


def _evened(
    rows: Iterable[Row], header: list[str], names: list[str], separator: str
) -> Iterator[tuple[int, list[str], bool]]:
    """Each row's line, one cell for each name, and whether it had too few."""
    width = len(names)
    needed = max((at + 1 for at, name in enumerate(names) if name), default=width)
    for line, cells in rows:
        if len(cells) != width and separator == "\t" and _filled(cells) == width:
            cells = [cell for cell in cells if cell]  # tabs that line the columns up
        elif any(cells[width:]):
            raise InputError(
                tr(
                    "Line {line} has {count} values, but the table has {width} columns: {cells}. "
                    "Give each column one name and one value. If a value has the separator inside "
                    "it, put that value in double quotes.",
                    line=line,
                    count=len(cells),
                    width=width,
                    cells=listed(cells),
                )
            )
        if cells != header and any(cells):
            yield line, (cells + [""] * width)[:width], len(cells) < needed and _filled(cells) > 1


def _decimal_mark(columns: list[tuple[str, ...]], separator: str) -> str:
    judged = [set(column) for column in columns[:: len(columns) // JUDGED + 1]]
    shown = [{read_number(cell).mark for cell in column} for column in judged]
    if proven := set().union(*shown) & {".", ","}:
        return proven.pop() if len(proven) == 1 else ""
    # 1.040 is about one, unless semicolons or a 995 in its column suggest more.
    doubtful = [cell for cells, marks in zip(judged, shown) if ".?" in marks for cell in cells]
    has_hundreds = any(re.fullmatch(r"\d\d\d", cell) for cell in doubtful)
    return "." if doubtful and not has_hundreds and separator != ";" else ""
