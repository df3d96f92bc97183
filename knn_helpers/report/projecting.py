"""Keep names out of the part of the page that is projected."""

import re
from collections.abc import Iterable
from itertools import pairwise, permutations

from ..lesson_files.exercise_cells import checked_in
from ..lesson_files.marks import Answer
from ..support.language import translation
from ..support.saved_language import from_saved
from .paths import spelling

_COMMENT = re.compile(r"(?m)(^|\s)#.*$")
_QUOTATION = re.compile(r"""`[^`]*`|"[^"]*"|(?<!\w)'[^']*'|“[^”]*”|「[^」]*」""")
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff\uac00-\ud7af]+")  # Thai to Hangul
_LONG_WORD = 5  # letters. A shorter name turns up inside other words: Tan in `distances`.


def shows_a_name(text: str, names: Iterable[str]) -> bool:
    """Whether a part of a name, or a student number, is in it: `annsSum`, `张三的答案`."""
    words = _words(re.sub("(?<=[a-z])(?=[A-Z])", " ", text))
    whole = spelling(text)
    for name in names:
        parts = _words(name)
        pieces = [*parts, *map("".join, permutations(parts[:4], 2))]
        anywhere = [piece for piece in pieces if len(piece) >= _LONG_WORD]
        anywhere += [a + b for run in _UNSPACED.findall(name) for a, b in pairwise(run)]
        if any(piece in whole for piece in anywhere):
            return True
        if any(piece in words or f"{piece}s" in words for piece in pieces):
            return True
    return False


def without_names(advice: str, names: set[str]) -> str:
    """For advice that was saved only as a whole. It may quote a variable's name."""
    return _QUOTATION.sub(lambda quote: "…" if shows_a_name(quote[0], names) else quote[0], advice)


def advice_in(parts: object, names: set[str]) -> str:
    """A verdict's advice in the teacher's language. What the learner typed is in its fields."""
    return from_saved(parts, lambda field: "…" if shows_a_name(field, names) else field) or ""


def example_of(answer: Answer) -> tuple[str, str]:
    """Its code and what that gave, short and without comments."""
    lines = map(str.rstrip, _COMMENT.sub("", answer.code).splitlines())
    code = "\n".join(line for line in lines if line and not checked_in(line))
    evidence = from_saved(answer.verdict.evidence_parts) or translation(answer.verdict.evidence)
    return _shortened(code), _shortened(_COMMENT.sub("", evidence))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]{2,}|\d{4,}", _UNSPACED.sub(" ", spelling(text)))


def _shortened(text: str) -> str:
    lines = [line if len(line) <= 160 else f"{line[:160]} …" for line in text.splitlines()]
    return "\n".join(lines if len(lines) <= 20 else [*lines[:20], "…"])
