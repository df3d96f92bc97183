"""Read a column's cells as words: which are missing, and which spellings are one word."""

import re
from collections import Counter, defaultdict
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from ..support.checks import Labels, Rows
from .notes import Note, NoteKind
from .text import as_text, folded

Cells: TypeAlias = "pd.Series[Any]"  # one column, with line numbers as its index
Replacements = dict[str, Any]  # from a spelling to what it means. "" is an empty cell

MISSING = {"", "?", "-", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"}
MISSING |= {"(空)", "(跳过)"}  # "empty" and "skipped", from China's usual survey site
MISSING_CODES = (-999, -9999)
NO_YES = (["no", "yes"], ["false", "true"], ["否", "是"])  # in any letter case
MOST_WORDS = 50
MOST_COMPARED = 10_000  # more different cells than this are numbers or free text


def are_few(values: int, rows: int) -> bool:
    """Whether so many different values repeat enough to be kinds: 3 in 6 rows, 20 in 100."""
    return values <= min(MOST_WORDS, rows / 2, 2 * rows**0.5)


def distinct(cells: Cells) -> tuple[Rows, Labels]:
    """Which of the different cells each row has, or -1 if it is empty, and those cells."""
    try:
        codes, unique = pd.factorize(cells)
        return codes, np.asarray(unique, object)
    except TypeError:  # a DataFrame's cells may be lists
        return distinct(cells.map(str, na_action="ignore"))


def replaced(cells: Cells, replacements: Replacements) -> tuple[Cells, set[str]]:
    """The cells with each spelling replaced by what it means, and the spellings that were met."""
    if not replacements:
        return cells, set()
    codes, unique = distinct(cells)
    spellings = [*map(as_text, unique), ""]
    new = pd.Series(map(replacements.get, spellings, [*unique, None]), dtype=object)
    met = replacements.keys() & spellings
    return new.iloc[codes].set_axis(cells.index).rename(str(cells.name)) if met else cells, met


def read_words(cells: Cells) -> tuple[Rows, list[str], list[Note]]:
    """Which of the different words each row has, or -1 if it is missing, and those words."""
    codes, unique = distinct(cells)
    if len(unique) > MOST_COMPARED:
        return codes, list(map(str, unique)), []
    spellings, counts, notes = [*map(as_text, unique), ""], Counter[str](), []
    for spelling, count in zip(spellings, np.bincount(codes + 1)[1:].tolist()):
        counts[spelling] += count
    missing = {*MISSING, *map(str, MISSING_CODES)} - ({"-"} if "+" in counts else set())
    others = counts.keys() - missing
    if "NA" in counts and others and all(re.fullmatch("[A-Z]{2}", word) for word in others):
        notes.append(Note(NoteKind.NA_IS_A_WORD))
        missing.remove("NA")
    if marks := sorted(counts.keys() & missing - {""}):
        notes.append(Note(NoteKind.MISSING, spellings=marks))

    alike = defaultdict(list)
    for spelling in sorted(counts.keys() - missing, key=lambda word: (-counts[word], word)):
        alike[folded(spelling)].append(spelling)
    word_of: dict[str, str] = {}
    for word, (usual, *rest) in alike.items():
        strays = len(alike) > 1 and all(counts[s] <= max(1, counts[usual] / 4) for s in rest)
        # Letter case tells codes apart, such as AA and Aa, but not words, such as Blue and blue.
        strays |= len(word) > 2 and all(s[1:].islower() for s in [usual, *rest])
        strays |= any(word in pair for pair in NO_YES)
        word_of |= {spelling: usual if strays else spelling for spelling in [usual, *rest]}
        if rest:
            notes.append(
                Note(NoteKind.MERGED if strays else NoteKind.APART, spellings=[usual, *rest])
            )
    places = {word: place for place, word in enumerate(sorted(set(word_of.values())))}
    codes = np.array([places.get(word_of.get(s, ""), -1) for s in spellings])[codes]
    return codes, list(places), notes
