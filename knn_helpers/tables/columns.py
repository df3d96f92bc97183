"""Read one column as numbers, words, ticked choices, dates or free text. The label has no say."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from ..support.checks import LARGEST_VALUE, Floats
from .notes import Note, NoteKind
from .numeric import MISSING_NUMBER, is_number, read_number
from .spellings import MISSING_CODES, MOST_COMPARED, NO_YES, Cells, are_few, distinct, read_words
from .text import as_text, folded

DATE = re.compile(
    r"(\d{4}[-/.年]\d\d?[-/.月]\d\d?|\d\d?([-/.])\w{1,3}\2\d{2,4})(?![.\d]).*"
    r"|\d\d?:\d\d(:\d\d)?.{0,7}"
)
CODE = re.compile(r"\d+([A-Z]|[a-f])\d*|[A-Z][A-Z/. -]*\d.*|[a-z]+\d+")  # 7A, PC 17, p3
OPEN_END = re.compile(  # matched in lower case
    r"([<>≤≥]=?|(more|less|fewer) than|over|under) ?\d+.*"
    r"|(\d+\D*)?(\+|more|less|over|以上|以下)"
)
RANGE = re.compile(r"\d+ ?([-–~]|to) ?\d+")
BETWEEN_CHOICES = re.compile(r" ?[;,|┋、，；] ?")
SHORT_SCALE = 8  # different answers


@dataclass(eq=False)
class Column:
    name: str
    kind: Literal["numbers", "words", "choices", "dates", "text"]
    values: Floats  # each row's number, or its place in `words`. NaN is a missing value
    notes: list[Note] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    choices: list[str] = field(default_factory=list)  # what the words are made of, if ticked
    units: tuple[str, ...] = ("",)  # that a number may have
    decimal_mark: str = ""
    missing_codes: list[int] = field(default_factory=list)
    odd: "Cells | None" = None  # the cells among numbers that cannot be read without asking

    @cached_property
    def features(self) -> list[str]:
        """The names of the features that it gives."""
        names = [f"{self.name} = {word}" for word in self.choices or self.words]
        if len(self.words) == 2 and not np.isnan(self.values).any():  # one 0/1 feature says it all
            return [self.name] if list(map(folded, self.words)) in NO_YES else names[1:]
        return names or [self.name]

    def as_features(self, values: Floats) -> Floats:
        """From numbers, or from places in `words`."""
        if self.choices:
            ticked = [set(map(folded, choices_in(word))) for word in [*self.words, ""]]
            table = np.array([[folded(c) in row for c in self.choices] for row in ticked])
            return table[np.nan_to_num(values, nan=-1).astype(int)]
        if len(self.features) < len(self.words) or not self.words:
            return values[:, None]
        return values[:, None] == np.arange(len(self.words))


def choices_in(answer: str) -> list[str]:
    return [choice for choice in BETWEEN_CHOICES.split(answer) if choice]


def read_column(cells: Cells, decimal_mark: str, replacements: set[str]) -> Column:
    """A column may show its own `decimal_mark`. What replace= put in is never odd."""
    name = str(cells.name)
    if cells.dtype.kind in "iuf":
        values = cells.to_numpy(float, na_value=np.nan)
        return _checked(Column(name, "numbers", values), cells, replacements)
    codes, words, notes = read_words(cells)
    values, rows = np.where(codes < 0, np.nan, codes), int((codes >= 0).sum())
    sample, few = words[:: len(words) // 99 + 1], are_few(len(words), rows)
    if 2 * sum(bool(DATE.fullmatch(word)) for word in sample) > len(sample):
        return Column(name, "dates", values, words=words)
    if cells.dtype != "category" and any(map(is_number, sample)):
        filled, units = _each_cell(cells, replacements)
        if _are_numbers(filled, few):
            return _checked(_as_numbers(cells, filled, units, decimal_mark), cells, replacements)
    ticks = [choices_in(word) for word in words] if len(words) <= MOST_COMPARED else []
    choices = sorted({folded(choice): choice for tick in ticks for choice in tick}.values())
    sizes_vary = len(set(map(len, ticks))) > 1  # unlike "Yes, often" and "No, rarely"
    if sizes_vary and 1 < len(choices) < len(words) and are_few(len(choices), rows):
        return Column(name, "choices", values, [], words, choices)
    return Column(name, "words" if few else "text", values, notes if few else [], words)


def _each_cell(cells: Cells, replacements: set[str]) -> tuple[pd.DataFrame, tuple[str, ...]]:
    """The filled cells, each read as a number and marked if it is odd, and the usual units."""
    codes, unique = distinct(cells)
    numbers = list(map(read_number, unique))
    read = pd.DataFrame(numbers).assign(number=pd.Series(numbers), text=[*map(as_text, unique)])
    is_filled = np.append(~read["text"].str.lower().isin(MISSING_NUMBER), False)[codes]
    read = read.iloc[codes[is_filled]].set_axis(cells.index[is_filled])

    # Under "distance in km", 3 and 3 km are the same. That "in" is no inch.
    header = re.split(r"[\s()\[\]（）_,?:]|\bin ", folded(str(cells.name)))
    met = sorted(set(read["unit"].dropna()) - {""})
    named = [u for u in met if folded(u) in header or (not u.isascii() and u in str(cells.name))]
    units = tuple(read["unit"][~read["text"].isin(replacements)].mode()[:1]) or ("",)
    if len(set(map(folded, named))) == 1 and units[0] in ("", *named):
        units = ("", *named)
    is_plain = read["unit"].isin(units) | (read["value"] == 0)
    return read.assign(
        odd=~is_plain & ~(read["text"].isin(replacements) & (read["unit"] == ""))
    ), units


def _are_numbers(filled: pd.DataFrame, few: bool) -> bool:
    """Numbers with some odd spellings are. Words, codes and short scales are not."""
    texts, numbers = filled["text"], filled["text"][filled["unit"].notna()]
    if 2 * len(numbers) < len(texts) and 2 * numbers.nunique() < texts.nunique():
        return False
    odd, has_units = texts[filled["odd"]], (filled["unit"] != "").all()
    odd_codes = odd[odd.str.fullmatch(CODE)]
    if odd_codes.nunique() > 2 and len(odd_codes) > len(texts) / 6:  # ticket numbers
        return False
    if few and texts.str.fullmatch(CODE).mean() > 0.5:  # the classes 7A and 8A
        return False
    if odd.empty or texts.nunique() > SHORT_SCALE:
        return True
    if has_units and texts.value_counts().min() > 1:  # 1st, 2nd and 3rd, picked from a list
        return False
    plain, answers = filled["value"][~filled["odd"]], set(odd.map(folded)) - {"none"}
    return not (few and answers and all(_ends_a_scale(answer, plain) for answer in answers))


def _ends_a_scale(answer: str, numbers: Cells) -> bool:
    """3+ or 3-5 after 0, 1 and 2 does. 15-20 beside 15 and 20 is one person's doubt."""
    bound = float([*re.findall(r"\d+", answer), "inf"][0])
    if RANGE.fullmatch(answer):
        return bool(bound > numbers.max())
    return bool(OPEN_END.fullmatch(answer)) and not numbers.min() < bound < numbers.max()


def _as_numbers(cells: Cells, filled: pd.DataFrame, units: tuple[str, ...], mark: str) -> Column:
    proves = filled["mark"].isin([".", ","]) & ~filled["odd"]
    if proves.any():
        mark = filled["mark"][proves].mode()[0]
    elif re.search("[$£¥￥]", units[-1]) and (filled["mark"] == ",?").any():
        mark = "."  # no price has three places after a comma
    values = pd.Series([number.value_with(mark) for number in filled["number"]], filled.index)
    odd = filled["odd"] | values.isna() | (proves & (filled["mark"] != mark))
    notes = [Note(NoteKind.UNIT, unit=units[-1])] if units[-1] else []
    if len(grouped := filled["text"][~odd & (values != filled["value"])]):
        number = int(read_number(grouped.min()).value_with(mark))
        notes.append(Note(NoteKind.THOUSANDS, spelling=grouped.min(), number=number))
    numbers = values.fillna(0).reindex(cells.index).to_numpy(float)  # an odd cell is not missing
    column = Column(str(cells.name), "numbers", numbers, notes, units=units, decimal_mark=mark)
    column.odd = filled["text"][odd] if odd.any() else None
    return column


def _checked(column: Column, cells: Cells, replacements: set[str]) -> Column:
    """Look at the ends of a column of numbers, for infinity and for codes such as -999."""
    values = column.values
    least, most = np.fmin.reduce(values), np.fmax.reduce(values)
    if max(-least, most) > LARGEST_VALUE:
        column.odd = pd.concat([column.odd, cells[np.abs(values) > LARGEST_VALUE].map(as_text)])
        column.values = values.clip(-LARGEST_VALUE, LARGEST_VALUE)
    elif least in MISSING_CODES and as_text(least) not in replacements:
        rest = values[np.isfinite(values) & ~np.isin(values, MISSING_CODES)]
        for code in [code for code in MISSING_CODES if code in values]:
            if not len(rest) or rest.min() >= 0 or rest.min() - code > np.ptp(rest):
                column.values = np.where(values == code, np.nan, column.values)
                column.missing_codes.append(code)
                column.notes.append(Note(NoteKind.MISSING, spellings=[code]))
    return column
