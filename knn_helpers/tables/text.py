"""Compare words as a person would, and put them in a sentence."""

import json
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from enum import Enum, auto
from functools import reduce
from itertools import accumulate
from typing import Any

import pandas as pd
from wcwidth import wcwidth

from ..support.checks import is_whole
from ..support.errors import InputError
from ..support.language import tr, tr_plural


class Places(Enum):
    """The name of an index that does not count the lines of a file."""

    ROWS = auto()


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


def unique_names(names: Iterable[object]) -> list[str]:
    """A name for each column: a second "x" becomes "x (2)"."""
    seen = Counter[str]()
    for position, given in enumerate(names):
        name = first = tidy(str(given)) or f"column {position}"  # not translated: code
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
        tr(
            "There is no column {column!r}. The columns are {names}.",
            column=column,
            names=listed(names, 60, as_code),
        )
    )


def shortened(text: str) -> str:
    """Both ends of a long text, since survey questions often start alike."""
    if width(text) <= 80:
        return text
    start = sum(total <= 40 for total in accumulate(map(width, text)))
    end = sum(total <= 30 for total in accumulate(map(width, reversed(text))))
    return f"{text[:start]}...{text[-end:]}"


def width(text: str) -> int:
    """The room that text takes on a screen. A Chinese character is as wide as two letters."""
    return len(text) if text.isascii() else sum(max(wcwidth(sign), 0) for sign in text)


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
    shown = list(map(show, values[:most]))
    if len(values) > most:
        return tr("{items} and {count:,} more", items=_joined(shown), count=len(values) - most)
    *first, last = shown
    return tr("{first} and {second}", first=_joined(first), second=last) if first else last


def _joined(items: list[str]) -> str:
    return reduce(lambda items, item: tr("{items}, {item}", items=items, item=item), items)


def where(places: "pd.Index[Any]", most: int = 10) -> str:
    """Such as "lines 4 and 9", or for a DataFrame "row 2"."""
    numbers = listed(places, most, str)
    if places.name is Places.ROWS:
        return tr_plural("row {numbers}", "rows {numbers}", len(places), numbers=numbers)
    return tr_plural("line {numbers}", "lines {numbers}", len(places), numbers=numbers)
