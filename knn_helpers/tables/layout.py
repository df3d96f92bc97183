"""Turn lines into a table: find the separator and the header, and even the rows out."""

import csv
import re
import tempfile
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from statistics import median_low, mode

import pandas as pd

from ..support.errors import InputError
from .numeric import GAPS, is_number, read_number
from .words import NOT_KNOWN, find_column, folded, listed, tidy, told_apart, where

Row = tuple[int, str]  # its first line, counting from 1, and its cells with UNSEEN between them
Table = tuple[pd.DataFrame, str]  # the cells, and the decimal mark, or "" if that is in doubt

JUDGED = 60  # the layout is judged from this many rows and columns
PADDING = "  "  # stands for any run of spaces that lines columns up
SEPARATORS = ["\t", ";", "|", ",", "，", " ", PADDING]  # the first wins a tie
UNSEEN = "\x1f"  # a separator that no cell holds
NO_HEADER = 'The file has no header, so its columns are called "column 0", "column 1" and so on.'


def split_lines(lines: Iterable[str], separator: str) -> Iterator[Row]:
    if separator == PADDING:
        lines, separator = (re.sub(r"\s*  \s*", "\t", line.strip(" ")) for line in lines), "\t"
    elif separator == " ":
        lines = (re.sub("  +", " ", line.strip()) + "\n" for line in lines)
    numbered = enumerate(lines, start=1)
    for line, text in numbered:
        if '"' not in text:
            yield line, text.rstrip("\n").replace(separator, UNSEEN)
            continue
        following = chain([text], (more for _, more in numbered))  # a quoted cell may run on
        try:
            row = next(csv.reader(following, delimiter=separator, skipinitialspace=True))
        except csv.Error:  # a cell that never ends
            row = []
        inside = [part.split(separator) for c in row if "\n" in c for part in c.split("\n")]
        swallowed = [part for part in inside if len(part) >= max(2, len(row))]
        if not row or len(swallowed) > 2 or any(map(is_number, chain(*swallowed))):
            raise InputError(f'Line {line} opens a quote (") and does not close it. Correct that.')
        yield line, UNSEEN.join(row).replace("\n", " ")


def _cells_of(row: str) -> list[str]:
    return [cell.strip() for cell in row.split(UNSEEN)]


def has_name(row: list[str], label: object) -> bool:
    name = folded(label) if isinstance(label, str) else ""
    return bool(name) and name in folded(" ".join(row)) and name in map(folded, row)


def find_separator(lines: list[str], label: object) -> str:
    """One that gives even rows: by choice with the label's name, then with most numbers."""
    splits: dict[str, list[list[str]]] = {separator: [] for separator in SEPARATORS}
    for separator, rows in splits.items():
        with suppress(InputError):  # the rows above an open quote will do
            rows.extend(_cells_of(row) for _, row in split_lines(lines, separator) if UNSEEN in row)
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
    numbers = [cell for cell in cells if cell and (is_number(cell) or cell in NOT_KNOWN)]
    words = [(at, cell) for at, cell in enumerate(cells) if cell and cell not in numbers]
    if any(cell in other[at : at + 1] for at, cell in words for other in others):
        heads = [name.lower() for name, cell in zip(cells, others[-1]) if is_number(cell)]
        return bool(heads) and not any(re.search(r"\d", name) or name in GAPS for name in heads)
    from_pandas = len(cells) > 2 and numbers == [str(n) for n in range(len(numbers))]
    most = max((sum(map(is_number, other[:JUDGED])) for other in others[-9:]), default=0)
    return 2 * len(numbers) <= most or (from_pandas and len(numbers) > 1)


def table_of(rows: Iterator[Row], separator: str, label: object, notes: list[str]) -> Table:
    top = list(islice((row for row in rows if row[1].strip()), JUDGED))
    start, has_header = _find_header([_cells_of(row) for _, row in top], label)
    if start:
        titles = listed((row for _, row in top[:start]), most=2)
        notes.append(f"Left out {where([n for n, _ in top[:start]])}, above the table: {titles}.")
    first, top = top[start][1], top[start + has_header :]
    names = [tidy(name) if has_header else "" for name in _cells_of(first)]
    starts = [row.partition(UNSEEN)[0] for _, row in top]
    if starts[:3] == ["1", "2", "3"] and all(any(_cells_of(r)[len(names) :]) for _, r in top[:9]):
        names.insert(0, "")  # R's write.table gives its row numbers no name
    if not has_header:
        notes.append(NO_HEADER)
        if separator == " " and "," in first:
            notes.append(f"Spaces were taken to separate values, as in {listed(_cells_of(first))}.")
    elif not names[0] and any(starts):
        names[0] = "Unnamed: 0"  # as pandas calls the row numbers that it wrote

    rows = _evened(chain(top, rows), first if has_header else "", names, separator, notes)
    if not (top := list(islice(rows, JUDGED))):
        raise InputError("The file has a header, but no rows below it. Add the examples.")
    columns = list(zip(*(_cells_of(row) for _, row in top)))
    places = [at for at, column in enumerate(columns) if names[at] or any(column)]
    known = told_apart([names[at] for at in places])
    # Labels and words stay as written: 3.10 is not 3.1, and NA may be North America.
    words = [at for at in places if not is_number(min(set(columns[at][:9]) - NOT_KNOWN, default=0))]
    words.append(places[known.index(find_column(label, known))])
    mark = _decimal_mark(columns, separator)
    del columns  # of a wide table, the top is much of it
    table = _parse(chain(top, rows), words, mark).rename_axis("line")
    places = [at for at, name in enumerate(names) if name or table[at + 1].count()]
    return table.iloc[:, places].set_axis([names[at] for at in places], axis="columns"), mark


def _evened(
    rows: Iterable[Row], header: str, names: list[str], separator: str, notes: list[str]
) -> Iterator[Row]:
    """The rows, each with one cell for each name."""
    width, short = len(names), []
    needed = max((at + 1 for at, name in enumerate(names) if name), default=width)
    for line, row in rows:
        if row.count(UNSEEN) != width - 1:
            cells = _cells_of(row)
            filled = [cell for cell in cells if cell]
            if separator == "\t" and len(filled) == width:  # tabs that line the columns up
                cells = filled
            elif any(cells[width:]):
                raise InputError(
                    f"Line {line} has {len(cells)} values, but the table has {width} columns: "
                    f"{listed(cells)}. Give each column one name and one value. If a value has the "
                    "separator inside it, put that value in double quotes."
                )
            elif len(cells) < needed and len(filled) > 1:
                short.append(line)
            row = UNSEEN.join((cells + [""] * width)[:width])
        if row != header and row.strip():  # UNSEEN counts as a space
            yield line, row
    if short:
        notes.append(
            f"There are fewer values than names on {where(short)}. The last columns were taken "
            "to be the empty ones. If they are not, write ? in the place of each missing value."
        )


def _decimal_mark(columns: list[tuple[str, ...]], separator: str) -> str:
    judged = [set(column) for column in columns[:: len(columns) // JUDGED + 1]]
    shown = [{read_number(cell).mark for cell in column} for column in judged]
    if proven := set().union(*shown) & {".", ","}:
        return proven.pop() if len(proven) == 1 else ""
    # 1.040 is about one, unless semicolons or a 995 in its column suggest more.
    doubtful = [cell for cells, marks in zip(judged, shown) if ".?" in marks for cell in cells]
    has_hundreds = any(re.fullmatch(r"\d\d\d", cell) for cell in doubtful)
    return "." if doubtful and not has_hundreds and separator != ";" else ""


def _parse(rows: Iterable[Row], words: list[int], mark: str) -> pd.DataFrame:
    """Have pandas read the plain numbers, so that a large table is never held as text."""
    # pandas looks for gaps even in what a converter gives, but not behind a space.
    as_written = lru_cache(maxsize=10_000)(lambda cell: f" {cell}" if cell else None)
    quiet = warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning)
    with tempfile.TemporaryDirectory() as folder, quiet:
        with (path := Path(folder, "table")).open("w", encoding="utf-8") as file:
            file.writelines(f"{line}{UNSEEN}{row}\n" for line, row in rows)
        return pd.read_csv(
            path,
            sep=UNSEEN,
            quoting=csv.QUOTE_NONE,
            skipinitialspace=True,
            header=None,
            index_col=0,
            decimal=mark or "\x01",  # with no mark, 1.234 stays text for a closer look
            converters={at + 1: as_written for at in words},
            na_values=list(NOT_KNOWN),
            keep_default_na=False,
        )
