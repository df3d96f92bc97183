"""What the checker says, and how a notebook shows it."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from ..support.display import escape

Status = Literal["unattempted", "wrong", "right"]
_HEADINGS = {
    "unattempted": ("Your turn.", "#888888"),
    "wrong": ("✗ Not yet.", "#D55E00"),
    "right": ("✓ Right.", "#009E73"),
}


@dataclass(frozen=True, repr=False)
class Result:
    """The verdict on one answer. `evidence` quotes the learner, so it is never read as markup."""

    status: Status
    advice: str
    evidence: str = ""

    @property
    def message(self) -> str:
        return f"{self.advice}\n{self.evidence}".strip()

    def __repr__(self) -> str:
        return f"{_HEADINGS[self.status][0]} {self.message}"

    def _repr_html_(self) -> str:
        heading, colour = _HEADINGS[self.status]
        return _box(f"<b>{heading}</b> {_with_code(self.advice)}", self.evidence, colour)


class Help(str):
    """A hint or a solution: a string that a notebook shows in a box, with any code below it."""

    words: str
    code: str

    def __new__(cls, words: str, code: str = "") -> "Help":
        self = super().__new__(cls, f"{words}\n\n{code}".strip())
        self.words, self.code = words, code
        return self

    def _repr_html_(self) -> str:
        return _box(_with_code(self.words), self.code, "#0072B2")

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


def _with_code(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))


def _box(markup: str, block: str, colour: str) -> str:
    below = (
        f'<pre style="margin:8px 0 0;white-space:pre-wrap">{escape(block)}</pre>' if block else ""
    )
    return f'<div style="border-left:5px solid {colour};padding:6px 12px">{markup}{below}</div>'
