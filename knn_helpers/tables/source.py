"""Open a text file, a workbook or one of Weka's files, as a DataFrame of its cells."""

import csv
import difflib
import html
import io
import os
import re
import zipfile
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import cast

import pandas as pd

from ..support.display import with_progress
from ..support.errors import InputError
from .layout import JUDGED, UNSEEN, Row, Table, find_separator, has_name, split_lines, table_of
from .numeric import read_number
from .words import listed, quoted, tidy

LIMIT_MB = 200
BLOCK = 1_000_000  # characters between reports of progress
INVISIBLE = re.compile(f"[\0\x1a\ufeff{UNSEEN}]")
# calamine gives an unsaved formula as an empty cell, so look for one in .xlsx's and .ods's own XML.
UNSAVED_FORMULA = re.compile(
    rb'(?<!t="str")><f\b[^<]*(?:</f>|/>)(?:<v ?/>|<v></v>)?</c>'
    rb"|<table:table-cell (?![^>]*value-type)[^>]*table:formula="
)


class MissingFileError(FileNotFoundError, InputError):
    """No file is there. Like every other bad value, it is also a ValueError."""


def read_file(path: str | Path, label: object, encoding: str | None, notes: list[str]) -> Table:
    file = _find_file(path)
    try:
        _check_size(file.stat().st_size)
        content = file.read_bytes()
    except OSError as error:
        raise InputError(
            f"{quoted(file.name)} cannot be opened ({error.strerror}). "
            "If another program has it open, close it there and try again."
        ) from None
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):  # whatever the file's name
        return table_of(_sheet_rows(content, label, notes), "", label, notes)
    lines = _lines(file, encoding or _guess_encoding(content, notes))
    del content
    if file.suffix.lower() == ".arff":
        return _read_arff("".join(lines)).rename_axis("row"), "."
    top = list(islice(lines, JUDGED))
    top[:1] = [re.sub("^# (?!of )", "", line) for line in top[:1]]  # NumPy's mark for a header
    separator = find_separator(top, label)
    return table_of(split_lines(chain(top, lines), separator), separator, label, notes)


def _find_file(path: str | Path) -> Path:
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


def _guess_encoding(content: bytes, notes: list[str]) -> str:
    import chardet

    era, size = chardet.EncodingEra.MODERN_WEB, len(content) + 1
    found = chardet.detect(content, encoding_era=era, prefer_superset=True, max_bytes=size)
    if (name := found["encoding"]) is None:
        raise InputError("This file is not a table. It may be a picture or a PDF.")
    if not content.isascii() and not name.lower().startswith("utf"):
        lines = b"".join(islice((line for line in io.BytesIO(content) if not line.isascii()), 9))
        words = re.split("[,;|\\s]", lines.decode(name, "replace"))
        shown = listed(word for word in dict.fromkeys(words) if not word.isascii())
        notes.append(
            f"The file's encoding was guessed to be {name}, which gives {shown}. If that looks "
            'wrong, add the right one, such as encoding="cp1252", "gbk" or "big5".'
        )
    return name


def _lines(file: Path, encoding: str) -> Iterator[str]:
    try:
        with file.open(encoding=encoding) as text:
            for _ in with_progress(range(file.stat().st_size // BLOCK + 1), "Reading"):
                yield from io.StringIO(INVISIBLE.sub("", text.read(BLOCK) + text.readline()))
    except (LookupError, TypeError, UnicodeError):
        raise InputError(
            f"The file cannot be read with the encoding {quoted(encoding)}. Try another, such as "
            'encoding="utf-8", "cp1252", "gbk" or "big5".'
        ) from None


def _read_arff(text: str) -> pd.DataFrame:
    from scipy.io import arff

    try:  # SciPy reads only ASCII
        rows, _ = arff.loadarff(io.StringIO(text.encode("ascii", "xmlcharrefreplace").decode()))
    except (OSError, ValueError, LookupError, RuntimeError, StopIteration, csv.Error) as error:
        raise InputError(
            f"This .arff file cannot be read ({error}). Open it in Weka, and save it as CSV."
        ) from None
    table = pd.DataFrame(rows).rename(columns=html.unescape)
    for name in table.select_dtypes(object):
        table[name] = pd.Categorical([html.unescape(word.decode()) for word in table[name]])
    return table


def _sheet_rows(content: bytes, label: object, notes: list[str]) -> Iterator[Row]:
    """The longest of the visible sheets that have the label's name near the top."""
    import python_calamine as calamine

    try:
        if content.startswith(b"PK"):
            _check_archive(zipfile.ZipFile(io.BytesIO(content)), notes)
        book = calamine.load_workbook(io.BytesIO(content))
        shown = [s for s in book.sheets_metadata if s.visible == calamine.SheetVisibleEnum.Visible]
        loaded = (book.get_sheet_by_name(sheet.name, load_merged_cells=False) for sheet in shown)
        sheets = [sheet for sheet in loaded if sheet.height]
    except (zipfile.BadZipFile, calamine.CalamineError) as error:
        raise InputError(f"This workbook cannot be read ({error}). Save it as CSV.") from None

    def rows(sheet: calamine.CalamineSheet) -> Iterator[Row]:
        lines = with_progress(range(1, sheet.total_height + 2), "Reading")
        for line, cells in zip(lines, sheet.iter_rows(preserve_errors=True)):
            yield line, UNSEEN.join(map(_sheet_text, cast(list[object], cells)))

    def promise(sheet: calamine.CalamineSheet) -> tuple[bool, int]:
        top = UNSEEN.join(row for _, row in islice(rows(sheet), JUDGED))
        return has_name(top.split(UNSEEN), label), sheet.height

    sheets.sort(key=promise, reverse=True)
    if len(sheets) > 1:
        notes.append(
            f"The workbook has the sheets {listed(sheet.name for sheet in sheets)}. Only "
            f"{quoted(sheets[0].name)} was read. To read another, save it as a file of its own."
        )
    return rows(sheets[0]) if sheets else iter([])


def _check_archive(archive: zipfile.ZipFile, notes: list[str]) -> None:
    _check_size(sum(part.file_size for part in archive.infolist()))
    xml = b"".join(map(archive.read, archive.infolist()))
    # Some programs write 0 for every formula, and ask for it to be worked out on opening.
    if UNSAVED_FORMULA.search(xml) or (b"fullCalcOnLoad" in xml and b"</f><v>0</v>" in xml):
        notes.append(
            "The workbook has formulas with no saved value, which were read as empty or as 0. "
            "Open it in a spreadsheet program, and save it again."
        )


def _sheet_text(cell: object) -> str:
    if not isinstance(cell, float):
        return tidy(str(getattr(cell, "value", cell)))  # an error, such as #DIV/0!, has a value
    text = str(cell).removesuffix(".0")
    return text + "0" if read_number(text).mark == ".?" else text  # 1.2340 cannot be 1234
