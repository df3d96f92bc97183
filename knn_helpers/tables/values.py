"""Read one column as numbers, as words or as text."""

import re

import numpy as np
import pandas as pd

from ..support.checks import LARGEST_VALUE, Floats
from .numeric import GAPS, is_number, read_number
from .reading import Column
from .words import GAP_CODES, Cells, are_few, as_text, distinct, quoted, read_words, where

Read = tuple[Column, Floats]  # with each row's number, or place in the words. NaN is a gap

WORD = " "  # in place of a unit, for what is no number
MOST_TYPOS = 10  # with more different ones than this, a column may hold codes such as "PC 17"
OPEN_ANSWER = re.compile(r"[<>≤≥].*\d.*|.*\d ?\+|\d+ ?[-–] ?\d+|\d+ ?(or )?more")
DATE = re.compile(r"\d{1,4}([-/.])\w{1,3}\1\d{2,4}\b.*|\d\d?:\d\d(:\d\d)?.{0,7}")


def read_values(cells: Cells, mark: str) -> Read:
    column = Column(str(cells.name), "numbers")
    if cells.dtype.kind in "iuf":
        return _checked(column, cells, cells.to_numpy(float, na_value=np.nan))
    found, words = read_words(cells, column.said)
    column.kind = "words" if are_few(len(words), int((found >= 0).sum())) else "text"
    column.words, sample = tuple(words), words[:: len(words) // 99 + 1]
    column.said = column.said if column.kind == "words" else []
    if not words:
        column.kind = "empty"
    elif sum(bool(DATE.fullmatch(word.strip())) for word in sample) > len(sample) / 2:
        column.kind = "dates"
    elif cells.dtype != "category" and any(map(is_number, sample)):
        filled = _each_cell(cells)
        if _are_numbers(column, filled):
            return _numbers(Column(column.name, "numbers"), cells, filled, mark)
    return column, np.where(found < 0, np.nan, found)


def _each_cell(cells: Cells) -> pd.DataFrame:
    """The text, value, unit and mark of each cell that is no gap, and whether it is the odd one."""
    found, unique = distinct(cells)
    read = pd.DataFrame(map(read_number, unique)).assign(text=list(map(as_text, unique)))
    is_known = np.append(~read["text"].str.lower().isin(GAPS), False)[found]
    read = read.fillna({"unit": WORD}).iloc[found[is_known]].set_axis(cells.index[is_known])
    return read.assign(odd=(read["unit"] != read["unit"].mode()[0]) & (read["value"] != 0))


def _are_numbers(column: Column, filled: pd.DataFrame) -> bool:
    """Numbers with a unit or some typos are. Codes such as 7A and answers such as 3+ are not."""
    unit, odd, few = filled["unit"].mode()[0], filled["text"][filled["odd"]], column.kind == "words"
    is_lettered = unit != "" and filled["text"].str.fullmatch(r"\d+[A-Za-z]").all()
    are_codes = is_lettered and (len(odd) or (few and unit.isupper()))
    are_answers = few and (odd.duplicated().any() or any(map(OPEN_ANSWER.fullmatch, odd)))
    are_typos = 2 * len(odd) <= len(filled) and odd.nunique() <= max(MOST_TYPOS, len(filled) / 10)
    if len(odd) and not are_codes:
        usual, other = quoted(filled["text"][~filled["odd"]].iloc[0]), quoted(odd.iloc[0])
        column.said.append(f"Values such as {usual} and {other} are not one kind of number.")
    return unit != WORD and are_typos and not are_codes and not are_answers


def _numbers(column: Column, cells: Cells, filled: pd.DataFrame, mark: str) -> Read:
    """`mark` is the table's decimal mark, which holds unless the column shows its own."""
    column.unit = filled["unit"].mode()[0]
    column.said += [f"{quoted(column.unit)} was taken as a unit."] if column.unit else []
    texts, values, marks = filled["text"], filled["value"], filled["mark"]
    proves = marks.isin([".", ","])
    mark = marks[proves].mode()[0] if proves.any() else mark
    wrong = filled["odd"] | (proves & (marks != mark))
    doubtful = marks.isin([".?", ",?"]) & (marks != f"{mark}?")
    if wrong.any():
        problem = f"That is not a number written like {quoted(texts[~wrong].iloc[0])}."
        column.fault = _at(texts[wrong], column, problem)
    elif doubtful.any() and not mark:
        value = values[doubtful].iloc[0]
        column.fault = _at(texts[doubtful], column, f"It may be {value * 1000:.0f} or {value:.4f}.")
    elif doubtful.any():
        values = values.mask(doubtful, (values * 1000).round())
        column.said.append(f"{texts[doubtful].iloc[0]} was read as {values[doubtful].iloc[0]:.0f}.")
    return _checked(column, cells, values.fillna(0).reindex(cells.index).to_numpy(float))


def _at(wrong: Cells, column: Column, problem: str) -> str:
    return (
        f"On {where(wrong.index[:1])}, the column {quoted(column.name)} holds "
        f"{quoted(wrong.iloc[0])}. {problem} Correct it, or choose columns with features=[...]."
    )


def _checked(column: Column, cells: Cells, values: Floats) -> Read:
    least, most = np.fmin.reduce(values), np.fmax.reduce(values)
    if np.isnan(least):
        column.kind = "empty"
    elif max(-least, most) > LARGEST_VALUE:
        column.fault = _at(cells[np.abs(values) > LARGEST_VALUE], column, "That is too large.")
        values = values.clip(-LARGEST_VALUE, LARGEST_VALUE)
    elif least in GAP_CODES:
        rest = values[np.isfinite(values) & ~np.isin(values, GAP_CODES)]
        for code in [code for code in GAP_CODES if code in values]:
            if not len(rest) or rest.min() >= 0 or rest.min() - code > np.ptp(rest):
                values = np.where(values == code, np.nan, values)
                column.gap_codes.append(code)
                column.said.append(f"{code} was taken as a gap, since it is far from the rest.")
            elif code < rest.min():
                column.said.append(f"{code} was kept. If it stands for a gap, empty those cells.")
    return column, values
