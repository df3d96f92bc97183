"""Find what separates the values on a line, from the top of the file."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from .numeric import is_number
from .words import folded, tidy

# The rarer a sign is inside values, the earlier it stands: "1,5;2,5" is split at the ";".
SEPARATORS = ["\t", ";", "|", " ", ","]
TOP_LINES, TOP_CHARACTERS = 30, 10_000  # the top is whichever of these is longer
PADDING = re.compile(r"[ \t]{2,}")


class Row(NamedTuple):
    line: int  # where it starts, counting from 1 as an editor does
    cells: list[str]


def text_rows(text: str, separator: str) -> Iterator[Row]:
    """Every row of the text, empty ones too."""
    lines = (line.strip() + "\n" if separator == " " else line for line in io.StringIO(text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    for cells in reader:
        yield Row(line, cells)
        line = reader.line_num + 1


def top_rows(text: str, separator: str) -> list[Row]:
    """The first rows that hold something."""
    try:
        rows = list(text_rows(_top(text), separator))
    except csv.Error:  # one endless value, so this is not the separator
        return []
    rows = [Row(line, [tidy(cell) for cell in cells]) for line, cells in rows]
    return [row for row in rows if any(row.cells)]


def usual_rows(rows: list[Row]) -> list[Row]:
    """The rows of the commonest length, among those that hold a number and something else."""
    rows = [row for row in rows if len(row.cells) > 1 and any(map(is_number, row.cells))]
    lengths = Counter(len(row.cells) for row in rows)
    usual = max(lengths, key=lengths.__getitem__, default=0)
    return [row for row in rows if len(row.cells) == usual]


def has_name(row: Row, label: object) -> bool:
    return isinstance(label, str) and folded(label) in map(folded, row.cells)


def find_separator(text: str, label: object) -> tuple[str, str]:
    """The text, without any padding that lines its columns up, and its separator."""
    splits = {separator: top_rows(text, separator) for separator in SEPARATORS}
    fitting = {
        separator: sum(_is_clean_cut(row, separator) for row in usual_rows(rows))
        for separator, rows in splits.items()
    }
    if _evenness(splits[","], ",") > _evenness(splits[" "], " "):  # as in "size,kind", "3,4 stars"
        fitting[" "] = 0
    if not any(fitting.values()) and "，" in _top(text):  # the comma of a Chinese keyboard
        return find_separator(text.replace("，", ","), label)

    def promise(separator: str) -> tuple[bool, bool, bool]:
        rows = splits[separator]
        split = [row for row in rows if len(row.cells) > 1]
        return (
            2 * fitting[separator] > max(fitting.values()),
            separator != " " and any(has_name(row, label) for row in split[:TOP_LINES]),
            separator != " " and 2 * len(split) > len(rows) and not any(fitting.values()),
        )

    separator = max(SEPARATORS, key=promise)
    if separator in "\t ":
        # Two tabs usually have a gap between them. They are padding if that evens the rows out.
        unpadded = top_rows(_without_padding(_top(text)), "\t")
        full_rows = usual_rows(unpadded)
        are_full = full_rows and len(full_rows[0].cells) == max(len(row.cells) for row in unpadded)
        if are_full and _evenness(unpadded, "\t") > _evenness(splits[separator], separator):
            return _without_padding(text), "\t"
    return (text.replace("\t", " ") if separator == " " else text), separator


def _is_clean_cut(row: Row, separator: str) -> bool:
    """Whether the cells are free of signs that another separator is the true one."""
    words = [cell for cell in row.cells if not is_number(cell)]
    if separator == " ":
        return not any(sign in word for word in words for sign in ",;|")
    return not any(word.endswith((",", ";")) and is_number(word[:-1]) for word in words)


def _top(text: str) -> str:
    end = 0
    for _ in range(TOP_LINES):
        end = text.find("\n", end) + 1 or len(text)
    return text[: text.find("\n", max(end, TOP_CHARACTERS)) + 1 or len(text)]


def _evenness(rows: list[Row], separator: str) -> int:
    """How many rows, the header too, are cleanly cut into the usual number of cells."""
    widths = [len(row.cells) for row in usual_rows(rows)[:1]]
    return sum(len(row.cells) in widths and _is_clean_cut(row, separator) for row in rows)


def _without_padding(text: str) -> str:
    return PADDING.sub("\t", "\n".join(line.strip() for line in text.split("\n")))
