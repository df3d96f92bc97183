"""Find the header, and the line where the examples start."""

import re
from dataclasses import dataclass
from itertools import zip_longest
from statistics import median_low

from ..support.errors import InputError
from .numeric import GAPS, is_number, table_decimal
from .separators import Row, find_separator, has_name, top_rows, usual_rows
from .words import folded, listed, on_lines

MOST_LINES_ABOVE = 100
UNIT_NAME = re.compile(r"[(\[].*|[cmk]?[mgl]|s|%|°.?|years")


@dataclass
class Layout:
    body: str  # the text below the header
    first_line: int
    separator: str
    decimal: str | None  # None if 1,234 or 1.234 could be read in two ways
    has_header: bool
    names: list[str]  # one for each column, "" where it has none
    text_columns: dict[int, str]  # by position: the type in which pandas should keep it


def find_layout(text: str, label: object, notes: list[str]) -> Layout:
    if not text or text.isspace():
        raise InputError("The file is empty. Save the table again, and check the file's name.")
    text, separator = find_separator(text, label)
    rows = top_rows(text, separator)
    usual = usual_rows(rows)
    if not usual:
        first = rows[0].cells if rows else [text[:100]]
        raise InputError(
            f"No rows with numbers and a label were found. The file starts with {listed(first)}. "
            "A table needs one row for each example, a column of numbers and a column of labels."
        )
    columns = list(zip(*(row.cells for row in usual)))
    numeric = {place for place, column in enumerate(columns) if _is_mostly_numbers(column)}

    header = _find_header(rows, usual, numeric, label)
    start = header or next(row for row in rows if _is_example(row, numeric, len(columns) // 2))
    if above := [row for row in rows if row.line < start.line]:
        notes.append(
            f"Left out {on_lines([row.line for row in above])}, above the table: "
            f"{listed((' '.join(row.cells) for row in above), most=2)}."
        )
    below = [row for row in rows if row.line >= start.line and row is not header]
    if not below:
        raise InputError("The file has a header, but no rows below it. Add the examples.")
    if header and any(map(is_number, header.cells)):
        notes.append(f"Line {header.line} was read as the names of the columns, not as a row.")

    body = text.split("\n", below[0].line - 1)[-1]
    examples = usual_rows(below) or below
    names = _names(header, examples, separator, body) if header else [""] * len(columns)
    columns = list(zip_longest(*(row.cells for row in examples), fillvalue=""))
    words = {
        place: "category" if 2 * len(set(column)) < len(column) else "object"
        for place, column in enumerate(columns)
        if not _is_mostly_numbers(column)
    }
    decimal = table_decimal(columns, separator)
    return Layout(body, below[0].line, separator, decimal, bool(header), names, words)


def _is_mostly_numbers(column: tuple[str, ...]) -> bool:
    filled = [cell for cell in column if cell not in GAPS]
    return 2 * sum(map(is_number, filled)) >= len(filled) > 0


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _in_columns(row: Row, places: set[int]) -> list[str]:
    return [cell for place, cell in enumerate(row.cells) if place in places and cell not in GAPS]


def _column(rows: list[Row], place: int) -> list[str]:
    return [row.cells[place] for row in rows if place < len(row.cells)]


def _is_example(row: Row, numeric: set[int], least_filled: int) -> bool:
    has_number = any(map(is_number, _in_columns(row, numeric) if numeric else row.cells))
    return has_number and _filled(row) >= least_filled


def _find_header(rows: list[Row], usual: list[Row], numeric: set[int], label: object) -> Row | None:
    """Of the rows above the first full example, the one that is most like a list of names."""
    width, full = len(usual[0].cells), median_low(map(_filled, usual))
    candidates = []
    for row in rows[:MOST_LINES_ABOVE]:
        if _is_names(row, [other for other in usual if other.line > row.line], numeric, label):
            if has_name(row, label) or _filled(row) >= max(2, full // 2):
                candidates.append(row)
        elif _is_example(row, numeric, full):
            break
    # The last wins a tie, because titles stand above the header.
    return max(
        reversed(candidates),
        key=lambda row: (
            has_name(row, label) and 2 * _filled(row) >= full,
            min(len(set(row.cells) - GAPS), width),
            not all(map(UNIT_NAME.fullmatch, _in_columns(row, numeric))),
        ),
        default=None,
    )


def _is_names(row: Row, below: list[Row], numeric: set[int], label: object) -> bool:
    """Words stand where the rows below have numbers. Some names, such as 2024, are numbers."""
    cells = _in_columns(row, numeric)
    numbers = [cell for cell in cells if is_number(cell)]
    words = {
        (place, folded(cell))
        for place, cell in enumerate(row.cells)
        if place not in numeric and cell not in GAPS
    }
    is_named = has_name(row, label) and not is_number(str(label))
    if is_named and not numbers:
        return True
    if any(word in map(folded, _column(below, place)) for place, word in words):
        return False  # it shares a class with a later row
    if is_named or not cells:
        return is_named
    if not numbers:
        return True
    if not all(map(str.isdecimal, numbers)):
        return False
    # pandas calls columns 0, 1, 2, and people call them 2023, 2024.
    first = int(numbers[0])
    counts_up = numbers == [str(first + step) for step in range(len(numbers))]
    names = [cell for cell in cells if not _is_mistyped_number(cell) and not is_number(cell)]
    fewest = 2 if words or names else 3
    is_numbered = counts_up and len(numbers) >= fewest and (first == 0 or first > 1900)
    return is_numbered or len(names) >= len(numbers)


def _is_mistyped_number(cell: str) -> bool:
    return sum(map(str.isdigit, cell)) > sum(map(str.isalpha, cell))


def _names(header: Row, examples: list[Row], separator: str, body: str) -> list[str]:
    """The header's names, each above its own column."""
    names = list(header.cells)
    width = len(examples[0].cells)
    if names[0] == "#" and len(names) > width:  # NumPy writes "# " before a header
        del names[0]
    names[0] = re.sub(r"^# (?!of )", "", names[0])
    firsts = _column(examples, 0)
    counts_rows = firsts[:3] == ["1", "2", "3"] or body.startswith('"')
    has_row_names = counts_rows and len(set(firsts)) == len(firsts)
    if len(names) == width - 1 and has_row_names and any(row.cells[-1] for row in examples):
        return ["", *names]  # R's write.table gives its row names no heading
    if separator == " " and len(names) > width:
        raise InputError(
            f"Line {header.line} has {len(names)} names, but line {examples[0].line} has {width} "
            "values. Spaces separate the columns here, so write a name such as wing cm as wing_cm."
        )
    return names
