"""Compare words as a person would, and list them in a sentence."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from ..support.checks import Labels, Rows, is_whole
from ..support.errors import InputError

Cells: TypeAlias = "pd.Series[Any]"  # one column, with line numbers as its index

NOT_KNOWN = {"", "?", "-", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"}
GAP_CODES = (-999, -9999)
NO_YES = (["no", "yes"], ["false", "true"])  # letter case never changes what these mean
MOST_WORDS = 50
MOST_COMPARED = 10_000  # more different cells than this are numbers or free text


def tidy(text: str) -> str:
    """Text without stray spaces, and with each accent stored in one way."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def folded(text: str) -> str:
    """What all the spellings of a word have in common: " Great  GULL." is "great gull"."""
    folded = tidy(unicodedata.normalize("NFKC", text).casefold())
    return folded.removesuffix(".") or folded


def are_few(values: int, rows: int) -> bool:
    """Whether so many different values repeat enough to be groups: 3 in 6 rows, 20 in 100."""
    return values <= min(MOST_WORDS, rows / 2, 2 * rows**0.5)


def as_text(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else tidy(str(cell))


def distinct(cells: Cells) -> tuple[Rows, Labels]:
    """Which of the different cells each row has, or -1 if it is empty, and those cells."""
    try:
        return pd.factorize(cells.to_numpy(object))
    except TypeError:  # a DataFrame's cells may be lists
        return distinct(cells.map(str, na_action="ignore"))


def read_words(column: Cells, said: list[str]) -> tuple[Rows, list[str]]:
    """Which of the different words each row has, or -1 for a gap, and those words."""
    found, cells = distinct(column)
    if len(cells) > MOST_COMPARED:
        return found, list(map(str, cells))
    spellings = [*map(as_text, cells), ""]
    counts = Counter[str]()
    for spelling, count in zip(spellings, np.bincount(found[found >= 0]).tolist()):
        counts[spelling] += count
    gaps = {*NOT_KNOWN, *map(str, GAP_CODES)} - ({"-"} if "+" in counts else set())
    others = counts.keys() - gaps
    if "NA" in counts and others and all(re.fullmatch("[A-Z]{2}", word) for word in others):
        said.append('"NA" was taken as a word, since the other words are codes like it.')
        gaps.remove("NA")
    if marks := sorted(counts.keys() & gaps - {""}):
        said.append(f"{listed(marks)} was taken as a gap.")

    groups = defaultdict(list)
    for spelling in sorted(counts.keys() - gaps, key=lambda word: (-counts[word], word)):
        groups[folded(spelling)].append(spelling)
    meant: dict[str, str] = {}
    for word, (usual, *rest) in groups.items():
        strays = len(groups) > 1 and all(counts[s] <= max(1, counts[usual] / 4) for s in rest)
        strays |= any(word in pair for pair in NO_YES)
        meant |= {spelling: usual if strays else spelling for spelling in [usual, *rest]}
        if rest and strays:
            said.append(f"These spellings were taken as the same: {listed([usual, *rest])}.")
        elif rest:
            said.append(f"{listed([usual, *rest])} were kept apart. If they are one, respell them.")
    places = {word: place for place, word in enumerate(sorted(set(meant.values())))}
    return np.array([places.get(meant.get(s, ""), -1) for s in spellings])[found], list(places)


def told_apart(names: Iterable[object]) -> list[str]:
    """A name for each column: a second "x" becomes "x (2)"."""
    seen = Counter[str]()
    for position, given in enumerate(names):
        name = first = tidy(str(given)) or f"column {position}"
        while name in seen:
            seen[first] += 1
            name = f"{first} ({seen[first]})"
        seen[name] = 1
    return list(seen)


def find_column(column: Any, names: list[str]) -> str:
    """The name of the column at this position, or with this name in any spelling."""
    if is_whole(column) and -len(names) <= column < len(names):
        return names[int(column)]
    if str(column) in names:
        return str(column)
    matches = [name for name in names if folded(name) == folded(str(column))]
    if len(matches) == 1:
        return matches[0]
    raise InputError(f"There is no column {column!r}. The columns are {listed(names, most=60)}.")


def quoted(value: object) -> str:
    text = as_text(value)  # a long one keeps both ends, since survey questions often start alike
    return f'"{text[:40]}...{text[-30:]}"' if len(text) > 80 else f'"{text}"'


def listed(values: Iterable[Any], most: int = 8, show: Callable[[Any], str] = quoted) -> str:
    values = list(values)
    more = [f"{len(values) - most} more"] if len(values) > most else []
    *first, last = [*map(show, values[:most]), *more]
    return f"{', '.join(first)} and {last}" if first else last


def where(lines: "list[int] | pd.Index[Any]") -> str:
    """Such as "lines 4 and 9", or for a DataFrame "row 2"."""
    return f"{getattr(lines, 'name', 'line')}{'s' * (len(lines) > 1)} {listed(lines, show=str)}"
