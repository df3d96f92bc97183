"""What the checker says, and how it looks."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ...support.display import escape

Status = Literal["unattempted", "wrong", "right"]
IN_BACKTICKS = re.compile(r"`([^`]+)`")
_HEADINGS = {
    "unattempted": ("Your turn.", "#888888"),
    "wrong": ("✗ Not yet.", "#D55E00"),
    "right": ("✓ Right.", "#009E73"),
}


class Mistake(NamedTuple):
    """One way to be wrong. Notebooks save its `id`, so reword the advice but never the id."""

    id: str
    advice: str


@dataclass(frozen=True, repr=False)
class Result:
    """The verdict on one answer. `evidence` quotes the learner, so it is never read as markup."""

    status: Status
    advice: str
    evidence: str = ""
    mistakes: tuple[Mistake, ...] = ()
    inherited_from: str | None = None  # the answer is right, but this earlier one is not
    broken: bool = False  # the cell stopped before the answer could be judged
    lacks_a_name: bool = False  # the answer uses a name that code which has not run may define

    @classmethod
    def wrong(cls, mistake: Mistake, evidence: str = "", broken: bool = False) -> "Result":
        return cls("wrong", mistake.advice, evidence, (mistake,), broken=broken)

    @property
    def message(self) -> str:
        return f"{self.advice}\n{self.evidence}".strip()

    @property
    def heading(self) -> str:
        return _HEADINGS[self.status][0]

    def __repr__(self) -> str:
        return f"{self.heading} {self.message}"

    def _repr_html_(self) -> str:
        heading, colour = _HEADINGS[self.status]
        return _box(f"<b>{heading}</b> {with_code(self.advice)}", self.evidence, colour)


class Help(str):
    """A hint or a solution: a string that is shown in a box, with any code below it."""

    words: str
    code: str

    def __new__(cls, words: str, code: str = "") -> "Help":
        self = super().__new__(cls, f"{words}\n\n{code}".strip())
        self.words, self.code = words, code
        return self

    def _repr_html_(self) -> str:
        return _box(with_code(self.words), self.code, "#0072B2")


def with_code(text: str) -> str:
    """Text as HTML, with whatever stands in backticks as code."""
    return IN_BACKTICKS.sub(r"<code>\1</code>", escape(text))


def _box(markup: str, block: str, colour: str) -> str:
    below = (
        f'<pre style="margin:8px 0 0;white-space:pre-wrap">{escape(block)}</pre>' if block else ""
    )
    return f'<div style="border-left:5px solid {colour};padding:6px 12px">{markup}{below}</div>'
