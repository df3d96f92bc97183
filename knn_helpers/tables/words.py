"""Compare words as a person would, and put them in a sentence."""

import json
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

import pandas as pd

from ..support.checks import is_whole
from ..support.errors import InputError


def tidy(text: str) -> str:
    """Text without stray spaces, and with each accent stored in one way."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def folded(text: str) -> str:
    """What all the spellings of a word have in common: " Great  GULL." is "great gull"."""
    folded = tidy(unicodedata.normalize("NFKC", text).casefold())
    return folded.removesuffix(".") or folded


def as_text(cell: object) -> str:
    if cell is None or cell is pd.NA or cell != cell:
        return ""
    return f"{cell:.15g}" if isinstance(cell, float) else tidy(str(cell))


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


def find_word(given: str, words: Iterable[str]) -> str | None:
    """The one word that is meant, in any letter case, or as a message has shortened it."""
    matches = [word for word in words if folded(given) in (folded(word), folded(shortened(word)))]
    return given if given in matches else matches[0] if len(matches) == 1 else None


def find_column(column: Any, names: list[str]) -> str:
    """The name of the column at this position, or with this name."""
    if is_whole(column) and -len(names) <= column < len(names):
        return names[int(column)]
    if name := str(column) if str(column) in names else find_word(str(column), names):
        return name
    raise InputError(
        f"There is no column {column!r}. The columns are {listed(names, 60, as_code)}."
    )


def shortened(text: str) -> str:
    """Both ends of a long text, since survey questions often start alike."""
    return f"{text[:40]}...{text[-30:]}" if len(text) > 80 else text


def quoted(value: object) -> str:
    return as_code(shortened(as_text(value)))


def as_code(value: object) -> str:
    """Python to paste, with the double quotes that the course uses."""
    if isinstance(value, dict):
        pairs = (f"{as_code(key)}: {as_code(each)}" for key, each in value.items())
        return "{" + ", ".join(pairs) + "}"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str | list) else str(value)


def listed(values: Iterable[Any], most: int = 10, show: Callable[[Any], str] = quoted) -> str:
    values = list(values)
    more = [f"{len(values) - most:,} more"] if len(values) > most else []
    *first, last = [*map(show, values[:most]), *more]
    return f"{', '.join(first)} and {last}" if first else last


def where(places: "pd.Index[Any]", most: int = 10) -> str:
    """Such as "lines 4 and 9", or for a DataFrame "row 2"."""
    one, several = ("row {}", "rows {}") if places.name == "row" else ("line {}", "lines {}")
    return (one if len(places) == 1 else several).format(listed(places, most, str))
