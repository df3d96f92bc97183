"""Compare words as a person would, and list them in a sentence."""

import unicodedata
from collections.abc import Iterable

import pandas as pd

MOST_LISTED = 8
LONGEST_QUOTED = 60


def tidy(text: str) -> str:
    """Text without stray spaces, and with each accent stored in one way."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def folded(text: str) -> str:
    """What all the spellings of a word have in common.

    >>> folded(" Great  GULL.")
    'great gull'
    """
    folded = tidy(unicodedata.normalize("NFKC", text).casefold())
    return folded.removesuffix(".") or folded


def quoted(value: object) -> str:
    text = tidy(str(value))
    return f'"{text[:LONGEST_QUOTED]}..."' if len(text) > LONGEST_QUOTED else f'"{text}"'


def listed(values: Iterable[object], most: int = MOST_LISTED) -> str:
    """
    >>> listed("abcd", most=2)
    '"a", "b" and 2 more'
    """
    values = list(values)
    return _joined([quoted(value) for value in values[:most]], len(values))


def columns_called(names: list[str]) -> str:
    return f"the column{'s' * (len(names) > 1)} {listed(names)}"


def on_lines(lines: "list[int] | pd.Index[int]") -> str:
    """
    >>> on_lines([4, 9])
    'lines 4 and 9'
    """
    shown = [str(line) for line in lines[:MOST_LISTED]]
    return f"line{'s' * (len(lines) > 1)} {_joined(shown, len(lines))}"


def _joined(shown: list[str], count: int) -> str:
    *first, last = shown + [f"{count - len(shown)} more"] * (count > len(shown))
    return f"{', '.join(first)} and {last}" if first else last
