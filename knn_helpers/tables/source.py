"""Open a text file, a workbook or one of Weka's files, as a DataFrame of its cells."""

import csv
import difflib
import html
import io
import os
import re
import zipfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, cast

import pandas as pd

from ..support.display import Progress, with_progress
from ..support.errors import InputError
from .layout import JUDGED, Grid, Row, find_separator, grid_of, has_name, split_lines
from .notes import Note, Seen
from .numeric import read_number
from .words import quoted, tidy

LIMIT_MB = 200
# calamine gives an unsaved formula as an empty cell, so look for one in .xlsx's and .ods's own XML.
UNSAVED_FORMULA = re.compile(
    rb'(?<!t="str")><f\b[^<]*(?:</f>|/>)(?:<v ?/>|<v></v>)?</c>'
    rb"|<table:table-cell (?![^>]*value-type)[^>]*table:formula="
)


class MissingFileError(FileNotFoundError, InputError):
    """No file is there. Like every other bad value, it is also a ValueError."""


def read_file(path: str | Path, label: object, encoding: str | None, as_typed: bool) -> Grid:
    file = find_file(path)
    try:
        _check_size(file.stat().st_size)
        content = file.read_bytes()
    except OSError as error:
        raise InputError(
            f"{quoted(file.name)} cannot be opened ({error.strerror}). "
            "If another program has it open, close it there and try again."
        ) from None
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):  # whatever the file's name
        (rows, notes), text, separator = _sheet_rows(content, label), "", ""
    else:
        text, notes = _decoded(content, encoding)
        if file.suffix.lower() == ".arff":
            return Grid(_read_arff(text).rename_axis("row"), ".", notes)
        text = re.sub("^# (?!of )", "", text[:5]) + text[5:]  # NumPy's mark for a header
        separator = find_separator(list(islice(_lines(text), JUDGED)), label)
        rows = split_lines(_lines(text), separator)
    del content
    grid = grid_of(rows, label, as_typed, text, separator)
    return grid._replace(notes=notes + grid.notes)


def find_file(path: str | Path) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"Give the name of a file or a DataFrame, not a {type(path).__name__}.")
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


def _check_size(size: int) -> None:
    if size > LIMIT_MB * 1_000_000:
        raise InputError(
            f"The file holds {size / 1_000_000:,.1f} MB, and the limit is {LIMIT_MB} MB. "
            "Save a part of its rows as a new file."
        )


def _decoded(content: bytes, encoding: str | None) -> tuple[str, list[Note]]:
    import chardet

    era, is_ascii = chardet.EncodingEra.MODERN_WEB, content.isascii()
    sample = content[:9999] if is_ascii else content  # an accent may stand anywhere
    options: dict[str, Any] = {"prefer_superset": not is_ascii, "max_bytes": len(sample) + 1}
    if not (name := encoding or chardet.detect(sample, encoding_era=era, **options)["encoding"]):
        raise InputError("This file is not a table. It may be a picture or a PDF.")
    try:
        text = io.TextIOWrapper(io.BytesIO(content), name).read()
    except (LookupError, TypeError, UnicodeError):
        raise InputError(
            f"The file cannot be read with the encoding {quoted(name)}. Try another, such as "
            'encoding="utf-8", "cp1252", "gbk" or "big5".'
        ) from None
    for invisible in "\0\x1a\ufeff":
        text = text.replace(invisible, "")
    if encoding or is_ascii or name.lower().startswith("utf"):
        return text, []
    words = (word[0] for word in re.finditer(r"[^,;|\s]+", text) if not word[0].isascii())
    return text, [Note(Seen.ENCODING, encoding=name, words=[*dict.fromkeys(islice(words, 9))])]


def _lines(text: str) -> Iterator[str]:
    with Progress("Reading") as progress:
        for line in re.finditer(".*\n|.+", text):
            progress.show(line.start() / len(text))
            yield line[0]


def _read_arff(text: str) -> pd.DataFrame:
    from scipy.io import arff

    try:  # SciPy reads only ASCII
        rows, _ = arff.loadarff(io.StringIO(text.encode("ascii", "xmlcharrefreplace").decode()))
    except (OSError, ValueError, LookupError, RuntimeError, StopIteration, csv.Error) as error:
        raise InputError(
            f"This .arff file cannot be read ({error}). A valid file can fail too, on a stray "
            "space or a quoted value. Open it in Weka, and save it as CSV."
        ) from None
    table = pd.DataFrame(rows).rename(columns=html.unescape)
    for name in table.select_dtypes(object):
        table[name] = pd.Categorical([html.unescape(word.decode()) for word in table[name]])
    return table


def _sheet_rows(content: bytes, label: object) -> tuple[Iterator[Row], list[Note]]:
    """The longest of the visible sheets that have the label's name near the top."""
    import python_calamine as calamine

    try:
        unsaved = content.startswith(b"PK") and _has_unsaved_formulas(content)
        book = calamine.load_workbook(io.BytesIO(content))
        shown = [s for s in book.sheets_metadata if s.visible == calamine.SheetVisibleEnum.Visible]
        loaded = (book.get_sheet_by_name(sheet.name, load_merged_cells=False) for sheet in shown)
        sheets = [sheet for sheet in loaded if sheet.height]
    except (zipfile.BadZipFile, calamine.CalamineError) as error:
        raise InputError(f"This workbook cannot be read ({error}). Save it as CSV.") from None

    def rows(sheet: calamine.CalamineSheet) -> Iterator[Row]:
        lines = with_progress(range(1, sheet.total_height + 2), "Reading")
        for line, cells in zip(lines, sheet.iter_rows(preserve_errors=True)):
            yield line, list(map(_sheet_text, cast(list[object], cells)))

    def promise(sheet: calamine.CalamineSheet) -> tuple[bool, int]:
        return any(has_name(row, label) for _, row in islice(rows(sheet), JUDGED)), sheet.height

    sheets.sort(key=promise, reverse=True)
    notes = [Note(Seen.FORMULAS)] if unsaved else []
    if len(sheets) > 1:
        notes.append(Note(Seen.SHEETS, sheets=[s.name for s in sheets], sheet=sheets[0].name))
    return rows(sheets[0]) if sheets else iter([]), notes


def _has_unsaved_formulas(content: bytes) -> bool:
    archive = zipfile.ZipFile(io.BytesIO(content))
    _check_size(sum(part.file_size for part in archive.infolist()))
    xml = b"".join(map(archive.read, archive.infolist()))
    # Some programs write 0 for every formula, and ask for it to be worked out on opening.
    return bool(UNSAVED_FORMULA.search(xml)) or (
        b"fullCalcOnLoad" in xml and b"</f><v>0</v>" in xml
    )


def _sheet_text(cell: object) -> str:
    if not isinstance(cell, float):
        return tidy(str(getattr(cell, "value", cell)))  # an error, such as #DIV/0!, has a value
    text = str(cell).removesuffix(".0")
    return text + "0" if read_number(text).mark == ".?" else text  # 1.2340 cannot be 1234
