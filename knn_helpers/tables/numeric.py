"""Read numbers as people write them: 1.5, 1,5, 1,040.5, 1 040,5, $5 and 21 cm."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
import pandas as pd

from ..support.checks import LARGEST_VALUE, Floats
from ..support.errors import InputError
from .words import columns_called, quoted

NOT_KNOWN = {"", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"}
GAPS = NOT_KNOWN | {"na", "Na", "N/a", "n.a.", "NAN", "None", "none", ".", "-", "--", "–", "—"}
SAMPLE_ROWS = 1000
MOST_TYPOS = 10  # with more different words than this, a column may hold codes such as "PC 17"


def _number(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands} '’]\d\d)*(?:[{thousands} '’]\d{{3}})+"
    digits = rf"(?:{grouped}|\d+)(?:[{decimal}]\d*)?|[{decimal}]\d+"
    return re.compile(rf"[-+]?(?:{digits})(?:[eE][-+]?\d+)?")


NUMBER = {".": _number(".", ","), ",": _number(",", ".")}  # by decimal mark
EITHER_MARK = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
UNIT = re.compile(r"^[$€£¥₹] ?|(?<=^-)[$€£¥₹]|(?<=\d) ?(?:[%$€£¥₹°]|[^\W\d_])[^\d\s]{0,5}$")


def _normal(cell: str) -> str:
    """With ordinary digits, spaces and minus signs."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFKC", re.sub("[²³]", "^", cell)).replace("−", "-")
    return cell.strip()


@lru_cache(maxsize=2**12)  # the top of a file is looked at many times
def is_number(cell: str) -> bool:
    """Whether it is a number in some way of writing. It may have a unit."""
    cell = _normal(cell)
    if NUMBER["."].fullmatch(cell) or NUMBER[","].fullmatch(cell):
        return True
    bare = UNIT.sub("", cell, count=1)
    return bare != cell and any(pattern.fullmatch(bare) for pattern in NUMBER.values())


def _proven_decimal(cells: Iterable[str]) -> str | None:
    """The mark of most of the numbers that can be read in only one way."""
    votes = Counter[str]()
    for cell in cells:
        marks = [mark for mark, pattern in NUMBER.items() if pattern.fullmatch(cell)]
        votes.update(marks if len(marks) == 1 else [])
    return max(".,", key=votes.__getitem__) if votes else None


def table_decimal(columns: Sequence[Sequence[str]], separator: str) -> str | None:
    """The decimal mark that the top of a table shows, or None if it leaves real doubt."""
    bare = [[UNIT.sub("", _normal(cell)) for cell in set(column)] for column in columns]
    if proven := _proven_decimal(cell for column in bare for cell in column):
        # pandas cannot have one sign as both separator and decimal mark.
        return None if proven == separator else proven
    for column in bare:
        doubtful = "".join(filter(EITHER_MARK.fullmatch, column))
        # 1.040 is usually about one, but not where semicolons or a 995 beside it suggest more.
        has_hundreds = separator != "," and any(re.fullmatch(r"\d{3}", cell) for cell in column)
        if "," in doubtful or (doubtful and (separator == ";" or has_hundreds)):
            return None
    return "."


def read_numbers(
    cells: pd.DataFrame, has_label: "pd.Series[bool]", decimal: str | None, notes: list[str]
) -> pd.DataFrame:
    """The columns that hold numbers, as floats. Gaps and typos are both NaN."""
    numbers = {}
    for name, column in cells.items():
        if column.dtype.kind in "iuf":
            numbers[name] = column.to_numpy(dtype=float)
        elif _holds_numbers(column[has_label]):
            numbers[name] = text_to_numbers(column, decimal, notes)
    return pd.DataFrame(numbers, index=cells.index, copy=False)


def _holds_numbers(column: "pd.Series[str]") -> bool:
    sample = column.iloc[:: len(column) // SAMPLE_ROWS + 1].dropna()
    sample = sample if len(sample) else column.dropna().iloc[:SAMPLE_ROWS]
    filled = [cell for cell in map(_normal, map(str, sample)) if cell not in GAPS]
    unit = _usual_unit(filled)
    words = [cell for cell in filled if not is_number(cell) or _unit(cell) not in ("", unit)]
    are_codes = len(set(words)) > MOST_TYPOS and 10 * len(words) > len(filled)
    return 2 * len(words) <= len(filled) and not are_codes


def _unit(cell: str) -> str:
    found = UNIT.search(cell)
    return found.group().strip() if found else ""


def _usual_unit(cells: list[str]) -> str:
    """The unit that stands beside more than half of the cells, or ""."""
    units = Counter(map(_unit, cells))
    return next((unit for unit, count in units.items() if 2 * count > len(cells)), "")


def text_to_numbers(column: "pd.Series[str]", decimal: str | None, notes: list[str]) -> Floats:
    """A column that pandas left as text, with NaN for whatever is not a number."""
    codes, distinct = pd.factorize(column)
    texts = [_normal(str(text)) for text in distinct.tolist()]
    step = len(texts) // SAMPLE_ROWS + 1
    if unit := _usual_unit([text for text in texts[::step] if text not in GAPS]):
        texts = [UNIT.sub("", text) if _unit(text) == unit else text for text in texts]
        notes.append(
            f"In {columns_called([str(column.name)])}, {quoted(unit)} was taken as a unit."
        )

    mark = _proven_decimal(texts[::step]) or _proven_decimal(texts)
    doubtful = None if mark else next(filter(EITHER_MARK.fullmatch, texts), None)
    if doubtful:
        whole, fraction = re.sub("[.,]", "", doubtful), doubtful.replace(",", ".")
        if decimal is None:
            line = column.index[int(np.argmax(codes == texts.index(doubtful)))]
            raise InputError(
                f"On line {line}, {quoted(doubtful)} in the column {quoted(column.name)} could "
                f"mean {whole} or {fraction}0. Write the column without thousands marks, or "
                "with one more decimal place, and save the file again."
            )
        if decimal not in doubtful:
            notes.append(f"In the column {quoted(column.name)}, {doubtful} was read as {whole}.")
    mark = mark or decimal or "."
    as_python = str.maketrans(dict.fromkeys(".,'’ ") | {mark: "."})
    fits = NUMBER[mark].fullmatch
    values = [float(text.translate(as_python)) if fits(text) else np.nan for text in texts]
    return np.array([*values, np.nan])[codes]  # an empty cell has the code -1


def refuse_typos(cells: pd.DataFrame, numbers: pd.DataFrame, has_label: "pd.Series[bool]") -> None:
    """Every cell of these columns must be a number or a gap, in each row that has a label."""
    for name, column in cells.items():
        suspect = has_label.to_numpy()
        if name in numbers:
            suspect = suspect & ~(np.abs(numbers[name].to_numpy()) <= LARGEST_VALUE)
        if not suspect.any():
            continue
        for line, cell in column[suspect].dropna().items():
            text = _normal(str(cell))
            if text not in GAPS and (name in numbers or _unit(text) or not is_number(text)):
                raise InputError(
                    f"On line {line}, the column {quoted(name)} holds {quoted(cell)}, which is "
                    "not a number that can be used. Correct it, or empty "
                    "the cell to leave that row out, or choose other columns with features=[...]."
                )
