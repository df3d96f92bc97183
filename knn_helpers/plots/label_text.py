"""Names and numbers as labels: short enough to fit, and never so short that two look alike."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence
from os.path import commonprefix
from typing import Any

import numpy as np
from wcwidth import wcwidth

from ..support.language import tr

MOST_DIGITS = 7
SECOND_HALF = "\0"  # of a wide character


def text_width(text: str) -> int:
    """In letters. A Chinese character is as wide as two."""
    return len(_widened(text))


def _widened(text: str) -> str:
    return "".join(c + SECOND_HALF if wcwidth(c) == 2 else c for c in text)


def wrapped(text: str, width: int) -> list[str]:
    """Lines about `width` letters wide.

    >>> wrapped("大点是好几行", 6)
    ['大点是', '好几行']
    """
    return [line.replace(SECOND_HALF, "") for line in textwrap.wrap(_widened(text), width)]


def with_commas(texts: Iterable[str]) -> str:
    """A list with the language's own comma."""
    joined, *rest = list(texts) or [""]
    for text in rest:
        joined = tr("{first}, {second}", first=joined, second=text)
    return joined


def with_and(texts: Sequence[str]) -> str:
    """One text, or two."""
    if len(texts) == 1:
        return texts[0]
    return tr("{first} and {second}", first=texts[0], second=texts[1])


def short_names(names: Iterable[Any], most: int = 30) -> list[str]:
    """Each name about `most` letters wide. Names that start alike keep the part that differs.

    >>> short_names(["I come to school by bike", "I come to school by bus", "I walk"], most=16)
    ['I com…by bike', 'I com…by bus', 'I walk']
    """
    texts = [_widened(" ".join(str(name).split())) for name in names]
    in_order, shared = sorted(set(texts)), Counter[str]()
    for pair in zip(in_order, in_order[1:]):  # in sorted order, the most alike are side by side
        for text in pair:
            shared[text] = max(shared[text], len(commonprefix(pair)))
    labels = [_cut(text, shared[text], most).replace(SECOND_HALF, "") for text in texts]
    uses = Counter(labels)
    return [
        label if uses[label] == 1 else f"{label} ({place + 1})"
        for place, label in enumerate(labels)
    ]


def _cut(text: str, shared: int, most: int) -> str:
    if len(text) <= most:
        return text
    if shared < most - 5:
        return text[: most - 1] + "…"
    head = most // 3
    room = most - head - 1
    start = max(min(shared - room // 3, len(text) - room), head)
    start = text.find(" ", start - 1, shared) + 1 or start  # begin with a whole word
    tail = text[start:]
    return f"{text[:head].rstrip()}…{tail if len(tail) <= room else tail[: room - 1] + '…'}"


def short_numbers(values: Iterable[float]) -> list[str]:
    """Three digits, or more where that would make two values look equal, or one look whole.

    >>> short_numbers([0.953, 0.04, 12345, 99.99]), short_numbers([0.9531, 0.9534])
    (['0.953', '0.04', '12345', '99.99'], ['0.9531', '0.9534'])
    """
    values = list(values)
    for digits in range(3, MOST_DIGITS + 1):
        labels = [_number(value, digits) for value in values]
        if len(set(labels)) >= len({_number(value, MOST_DIGITS) for value in values}):
            break
    return labels


def _number(value: float, digits: int) -> str:
    if abs(value) >= 10 ** (digits - 1) + 1:
        return f"{value:.0f}"
    text = np.format_float_positional(float(value), digits, fractional=False, trim="-")
    looks_whole = "." not in text and value % 1 > 0
    return _number(value, digits + 1) if looks_whole and digits < MOST_DIGITS else text
