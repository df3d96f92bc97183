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
from ..support.language import tr
from .layout import JUDGED, Grid, Row, find_separator, grid_of, has_name, split_lines
from .notes import Note, NoteKind
from .numeric import read_number
from .text import Places, quoted, tidy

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
            tr(
                "{name} cannot be opened ({reason}). If another program has it open, close it "
                "there and try again.",
                name=quoted(file.name),
                reason=error.strerror,
            )
        ) from None
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):  # whatever the file's name
        (rows, notes), text, separator = _sheet_rows(content, label), "", ""
    else:
        text, notes = _decoded(content, encoding)
        if file.suffix.lower() == ".arff":
            return Grid(_read_arff(text).rename_axis([Places.ROWS]), ".", notes)
        text = text if text.startswith("# of ") else text.removeprefix("# ")  # NumPy's header
        separator = find_separator(list(islice(_lines(text), JUDGED)), label)
        rows = split_lines(_lines(text), separator)
    del content
    grid = grid_of(rows, label, as_typed, text, separator)
    return grid._replace(notes=notes + grid.notes)


def find_file(path: str | Path) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise InputError(
            tr("Give the name of a file or a DataFrame, not a {kind}.", kind=type(path).__name__)
        )
    if "://" in str(path):
        raise MissingFileError(tr("That is a web address. Download the file, and give its name."))
    # Unlike Path's methods, these do not fail on a name such as "~$birds.xlsx".
    file = Path(os.path.expanduser(path)).absolute()  # noqa: PTH111
    if os.path.isdir(file):  # noqa: PTH112
        raise InputError(
            tr("{name} is a folder. Give the name of a file inside it.", name=quoted(file.name))
        )
    if os.path.isfile(file):  # noqa: PTH113
        return file
    advice = tr("Check the name, and put the file in the same folder as the notebook.")
    if not str(path).isprintable():
        advice = tr(r'In a Windows path, write / for each \, as in "C:/tables/birds.csv".')
    elif os.access(file.parent, os.R_OK):
        nearby = [other.name for other in file.parent.glob("*")]
        for similar in difflib.get_close_matches(file.name, nearby, n=1, cutoff=0.75):
            advice = tr("Did you mean {similar}?", similar=quoted(similar))
    raise MissingFileError(" ".join([tr("There is no file at {file}.", file=file), advice]))


def _check_size(size: int) -> None:
    if size > LIMIT_MB * 1_000_000:
        raise InputError(
            tr(
                "The file holds {size:,.1f} MB, and the limit is {limit} MB. Save a part of its "
                "rows as a new file.",
                size=size / 1_000_000,
                limit=LIMIT_MB,
            )
        )


def _decoded(content: bytes, encoding: str | None) -> tuple[str, list[Note]]:
    import chardet

    era, is_ascii = chardet.EncodingEra.MODERN_WEB, content.isascii()
    sample = content[:9999] if is_ascii else content  # an accent may stand anywhere
    options: dict[str, Any] = {"prefer_superset": not is_ascii, "max_bytes": len(sample) + 1}
    if not (name := encoding or chardet.detect(sample, encoding_era=era, **options)["encoding"]):
        raise InputError(tr("This file is not a table. It may be a picture or a PDF."))
    try:
        text = io.TextIOWrapper(io.BytesIO(content), name).read()
    except (LookupError, TypeError, UnicodeError):
        raise InputError(
            tr(
                "The file cannot be read with the encoding {name}. Try another, such as "
                'encoding="utf-8", "cp1252", "gbk" or "big5".',
                name=quoted(name),
            )
        ) from None
    for invisible in "\0\x1a\ufeff":
        text = text.replace(invisible, "") if invisible in text else text  # looking is quicker
    if encoding or is_ascii or name.lower().startswith("utf"):
        return text, []
    words = (word[0] for word in re.finditer(r"[^,;|\s]+", text) if not word[0].isascii())
    return text, [Note(NoteKind.ENCODING, encoding=name, words=[*dict.fromkeys(islice(words, 9))])]


def _lines(text: str) -> Iterator[str]:
    with Progress(tr("Reading")) as progress:
        for line in re.finditer(".*\n|.+", text):
            progress.show(line.start() / len(text))
            yield line[0]


def _read_arff(text: str) -> pd.DataFrame:
    from scipy.io import arff

    try:  # SciPy reads only ASCII
        rows, _ = arff.loadarff(io.StringIO(text.encode("ascii", "xmlcharrefreplace").decode()))
    except (OSError, ValueError, LookupError, RuntimeError, StopIteration, csv.Error) as error:
        raise InputError(
            tr(
                "This .arff file cannot be read ({error}). A valid file can fail too, on a stray "
                "space or a quoted value. Open it in Weka, and save it as CSV.",
                error=error,
            )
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
        raise InputError(
            tr("This workbook cannot be read ({error}). Save it as CSV.", error=error)
        ) from None

    def rows(sheet: calamine.CalamineSheet) -> Iterator[Row]:
        lines = with_progress(range(1, sheet.total_height + 2), tr("Reading"))
        for line, cells in zip(lines, sheet.iter_rows(preserve_errors=True)):
            yield line, list(map(_sheet_text, cast(list[object], cells)))

    def promise(sheet: calamine.CalamineSheet) -> tuple[bool, int]:
        return any(has_name(row, label) for _, row in islice(rows(sheet), JUDGED)), sheet.height

    sheets.sort(key=promise, reverse=True)
    notes = [Note(NoteKind.FORMULAS)] if unsaved else []
    if len(sheets) > 1:
        notes.append(Note(NoteKind.SHEETS, sheets=[s.name for s in sheets], sheet=sheets[0].name))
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
