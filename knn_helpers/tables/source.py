"""Turn a file into text. A workbook becomes text too, so that one reader serves both."""

import csv
import difflib
import io
import os
import warnings
import zipfile
from pathlib import Path
from typing import Any

import pandas as pd

from ..support.errors import InputError
from .numeric import EITHER_MARK
from .words import folded, listed, quoted, tidy

LIMIT_MB = 200
SAVE_AS = "Open it in a spreadsheet program, and save it as CSV or as .xlsx."


class MissingFileError(FileNotFoundError, InputError):
    """No file is there. Like every other bad value, it is also a ValueError."""


def read_source(
    path: str | Path, label: object, encoding: str | None, notes: list[str]
) -> tuple[str, str | None]:
    """The file's text with plain line ends, and the encoding if that was an unsure guess."""
    file = _find_file(path)
    try:
        _check_size(file.stat().st_size, "The file")
        content = file.read_bytes()
    except OSError as error:
        raise InputError(
            f"{quoted(file.name)} cannot be opened ({error.strerror}). "
            "If another program has it open, close it there and try again."
        ) from None
    if content.startswith(b"PK\x03\x04"):  # a workbook is a zip archive, whatever its name
        return _best_sheet(_read_sheets(content), label, notes), None
    text, guess = _decode(content, encoding)
    text = text.replace("\0", "") if "\0" in text else text  # looking is quicker than replacing
    return text.removeprefix("\ufeff"), guess


def encoding_note(guess: str, cells: pd.DataFrame) -> str:
    """Name the guess, and show the words that a wrong guess would spoil."""
    words = cells.select_dtypes(exclude="number")
    values = [*cells.columns, *(value for name in words for value in words[name].unique())]
    unusual = [value for value in values if not str(value).isascii()]
    return (
        f"The file's encoding was guessed to be {guess}, which gives the names "
        f"{listed(unusual or cells.columns)}. If they look wrong, add the right one, such as "
        'encoding="gbk", encoding="big5" or encoding="cp1252".'
    )


def _find_file(path: str | Path) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f'Give the name of a file, such as "a.csv", not a {type(path).__name__}.')
    if "://" in str(path):
        raise MissingFileError("That is a web address. Download the file, and give its name.")
    # Unlike Path's methods, these do not fail on a name such as "~$birds.xlsx".
    file = Path(os.path.expanduser(path)).absolute()  # noqa: PTH111
    if os.path.isdir(file):  # noqa: PTH112
        raise InputError(f"{quoted(file.name)} is a folder. Give the name of a file inside it.")
    if os.path.isfile(file):  # noqa: PTH113
        return file
    advice = "Check the name, and put the file in the same folder as the notebook."
    if not str(path).isprintable():
        advice = r'In a Windows path, write / for each \, as in "C:/tables/birds.csv".'
    elif os.access(file.parent, os.R_OK):
        nearby = [other.name for other in file.parent.glob("*")]
        for similar in difflib.get_close_matches(file.name, nearby, n=1, cutoff=0.75):
            advice = f"Did you mean {quoted(similar)}?"
    raise MissingFileError(f"There is no file at {file}. {advice}")


def _check_size(size: int, what: str) -> None:
    if size > LIMIT_MB * 1_000_000:
        raise InputError(
            f"{what} is {size / 1_000_000:,.1f} MB, and the limit is {LIMIT_MB} MB. "
            "Save a part of its rows as a new file."
        )


def _decode(content: bytes, encoding: str | None) -> tuple[str, str | None]:
    import chardet

    name = encoding or chardet.detect(content, max_bytes=len(content) + 1)["encoding"]
    if name is None:
        raise InputError(
            "This file is not a table of text. It may be a picture, a PDF or an old .xls "
            f"workbook. Is it a table? {SAVE_AS}"
        )
    try:
        text = io.TextIOWrapper(io.BytesIO(content), name).read()  # any line end becomes "\n"
    except (LookupError, TypeError, UnicodeError):
        raise InputError(
            f"The file cannot be read with the encoding {quoted(name)}. Try another, such as "
            'encoding="utf-8", encoding="gbk", encoding="big5" or encoding="cp1252".'
        ) from None
    sure = encoding or text.isascii() or name.lower().startswith(("utf-8", "utf-16", "utf-32"))
    return text, None if sure else name


def _read_sheets(content: bytes) -> dict[str, list[dict[int, str]]]:
    """Each visible sheet's rows, with only the cells that hold something."""
    import openpyxl

    unreadable = InputError(f"This file is not an .xlsx workbook, or it is damaged. {SAVE_AS}")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
    except zipfile.BadZipFile:
        raise unreadable from None
    _check_size(unpacked, "Unpacked, the workbook")
    try:
        with warnings.catch_warnings(action="ignore"):  # they are about styles, not values
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return {sheet.title: _filled_cells(sheet) for sheet in visible}
    except Exception as error:  # openpyxl has no one error for a damaged file
        raise unreadable from error


def _filled_cells(sheet: Any) -> list[dict[int, str]]:
    sheet.reset_dimensions()  # some programs write a wrong size, which would cut rows off
    return [
        {place: _as_text(value) for place, value in enumerate(row) if value is not None}
        for row in sheet.iter_rows(values_only=True)
    ]


def _as_text(value: object) -> str:
    text = tidy(str(value))
    # A number cell is never in doubt, and 1.2340 cannot be taken for 1234.
    return text + "0" if isinstance(value, float) and EITHER_MARK.fullmatch(text) else text


def _best_sheet(sheets: dict[str, list[dict[int, str]]], label: object, notes: list[str]) -> str:
    """As text with tabs, the longest of the sheets that have the label's name near the top."""

    def promise(title: str) -> tuple[bool, int]:
        rows = [row for row in sheets[title] if len(row) > 1]
        top = {folded(cell) for row in rows[:20] for cell in row.values()}
        return isinstance(label, str) and folded(label) in top, len(rows)

    filled = [title for title, rows in sheets.items() if any(rows)]
    if not filled:
        return ""
    title = max(filled, key=promise)
    if len(filled) > 1:
        notes.append(
            f"The workbook has the sheets {listed(filled)}. Only {quoted(title)} was read. "
            "To read another, save it as a file of its own."
        )
    places = sorted({place for row in sheets[title] for place in row})
    lines = ([row.get(place, "") for place in places] if row else [] for row in sheets[title])
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(lines)
    return text.getvalue()
