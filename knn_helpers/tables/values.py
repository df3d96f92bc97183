"""Read one column as numbers, as words or as text."""

import re
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ..support.checks import LARGEST_VALUE, Floats
from .numeric import GAPS, is_number, read_number
from .words import Cells, are_few, as_text, quoted, read_words, where

GAP_CODES = (-999, -9999)
MOST_TYPOS = 10  # with more different ones than this, a column may hold codes such as "PC 17"
OPEN_ANSWER = re.compile(r"[<>≤≥].*\d.*|.*\d ?\+|\d+ ?[-–] ?\d+|\d+ ?(or )?more")
DATE = re.compile(r"\d{1,4}([-/.])\w{1,3}\1\d{2,4}\b.*|\d\d?:\d\d(:\d\d)?.{0,7}")


@dataclass
class Values:
    kind: str
    values: Floats  # the numbers, or each row's place in `words`. NaN is a gap
    said: list[str] = field(default_factory=list)  # what was assumed
    words: tuple[str, ...] = ()
    unit: str = ""
    gap_codes: tuple[int, ...] = ()
    fault: str = ""  # why the column cannot be used as it stands


def read_values(column: Cells, mark: str) -> Values:
    """`mark` is the table's decimal mark, or "" if that is in doubt."""
    if column.dtype.kind in "iuf":
        return _checked(column, Values("numbers", column.to_numpy(float, na_value=np.nan)))
    said: list[str] = []
    found, words = read_words(column, said)
    few, sample = are_few(len(words), int((found >= 0).sum())), words[:: len(words) // 99 + 1]
    kind = "words" if few else "text"
    read = Values(kind, np.where(found < 0, np.nan, found), said if few else [], tuple(words))
    if not words or isinstance(column.dtype, pd.CategoricalDtype):
        read.kind = kind if words else "empty"
    elif sum(bool(DATE.fullmatch(word)) for word in sample) > len(sample) / 2:
        read.kind = "dates"
    elif any(map(is_number, sample)):
        return _numbers_or_words(column, mark, read)
    return read


def _numbers_or_words(column: Cells, mark: str, as_words: Values) -> Values:
    """For numbers that pandas left as text: they have units, answers such as "3+", or typos."""
    found, distinct = pd.factorize(column.to_numpy(object), use_na_sentinel=False)
    cells = pd.DataFrame(map(read_number, distinct)).assign(text=list(map(as_text, distinct)))
    cells = cells.iloc[found].set_axis(column.index).fillna({"unit": "word"})
    filled = cells[column.notna() & ~cells["text"].str.lower().isin(GAPS)]
    unit, few = filled["unit"].mode().iloc[0], as_words.kind == "words"
    odd = filled["text"][(filled["unit"] != unit) & (filled["value"] != 0)]

    is_lettered = unit != "" and filled["text"].str.fullmatch(r"\d+[A-Za-z]").all()
    are_codes = is_lettered and (len(odd) or (few and unit.isupper()))  # 7A is a school class
    are_answers = few and (odd.duplicated().any() or any(map(OPEN_ANSWER.fullmatch, odd)))
    are_typos = 2 * len(odd) <= len(filled) and odd.nunique() <= max(MOST_TYPOS, len(filled) / 10)
    if unit == "word" or are_codes or are_answers or not are_typos:
        if unit != "word" and len(odd) and not are_codes:
            as_words.said.append(f"It has numbers, but also values such as {quoted(odd.iloc[0])}.")
        return as_words

    read = Values("numbers", cells["value"].to_numpy(float, copy=True), unit=unit)
    read.said += [f"{quoted(unit)} was taken as a unit."] if unit else []
    proven = filled["mark"][filled["mark"].isin([".", ","])]
    mark = proven.mode().iloc[0] if len(proven) else mark
    odd = pd.concat([odd, filled["text"][proven.index[proven != mark]]])
    doubtful = filled[filled["mark"].str.endswith("?") & (filled["mark"] != f"{mark}?")]
    if len(odd):
        like = quoted(filled["text"].drop(odd.index).iloc[0])
        read.fault = _at(
            odd, column, f"That is not a number written like the others, as {like} is."
        )
    elif len(doubtful) and mark:
        thousands = column.index.isin(doubtful.index)
        read.values[thousands] = (read.values[thousands] * 1000).round()
        read.said.append(f"{doubtful['text'].iloc[0]} was read as {read.values[thousands][0]:.0f}.")
    # 1.040 is about one, unless a 995 beside it suggests more. 1,040 is anybody's guess.
    elif (doubtful["mark"] == ",?").any() or (len(doubtful) and _has_hundreds(filled)):
        value = doubtful["value"].iloc[0]
        read.fault = _at(doubtful["text"], column, f"It may be {value * 1000:.0f} or {value:.4f}.")
    elif len(doubtful):
        read.said.append("Its points were taken as decimal points, not as marks for thousands.")
    return read if read.fault else _checked(column, read)


def _has_hundreds(cells: pd.DataFrame) -> bool:
    return bool(((cells["mark"] == "") & (cells["value"].abs() >= 100)).any())


def _at(wrong: Cells, column: Cells, problem: str) -> str:
    return (
        f"On {where(wrong.index[:1])}, the column {quoted(column.name)} holds "
        f"{quoted(wrong.iloc[0])}. {problem} Correct it, or choose columns with features=[...]."
    )


def _checked(column: Cells, read: Values) -> Values:
    """With codes for gaps taken as gaps."""
    least, most = np.fmin.reduce(read.values), np.fmax.reduce(read.values)
    if np.isnan(least):
        read.kind = "empty"
    elif max(-least, most) > LARGEST_VALUE:
        read.fault = _at(column[np.abs(read.values) > LARGEST_VALUE], column, "That is too large.")
        read.values = read.values.clip(-LARGEST_VALUE, LARGEST_VALUE)
    elif least in GAP_CODES:
        rest = read.values[np.isfinite(read.values) & ~np.isin(read.values, GAP_CODES)]
        for code in [code for code in GAP_CODES if code in read.values]:
            if not len(rest) or rest.min() >= 0 or rest.min() - code > np.ptp(rest):
                read.values = np.where(read.values == code, np.nan, read.values)
                read.gap_codes += (code,)
                read.said.append(f"{code} was taken as a gap, since it is far from the rest.")
            elif code < rest.min():
                read.said.append(f"{code} was kept. If it stands for a gap, empty those cells.")
    return read
