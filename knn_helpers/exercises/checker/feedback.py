"""What the checker says, and how it looks."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from ...lesson_files.verdicts import Mistake
from ...support.display import escape
from ...support.language import Message, in_english

Status = Literal["unattempted", "wrong", "right"]
IN_BACKTICKS = re.compile(r"`([^`]+)`")
_HEADINGS = {
    "unattempted": (Message("Your turn."), "#888888"),
    "wrong": (Message("✗ Not yet."), "#D55E00"),
    "right": (Message("✓ Right."), "#009E73"),
}


def filled(mistake: Mistake, /, **fields: Any) -> Mistake:
    """The mistake, with these values in the fields of its advice."""
    english = in_english(mistake.advice)
    return Mistake(mistake.id, Message(english, **fields))


def in_lines(lines: Iterable[str]) -> Message:
    """One below the other. Unlike `join`, this leaves each of them open to translation."""
    fields = {f"line{number}": line for number, line in enumerate(lines)}
    layout = "\n".join(f"{{{name}}}" for name in fields)
    return Message(layout, **fields)


@dataclass(frozen=True, repr=False)
class Result:
    """The verdict on one answer. `evidence` quotes the learner, so it is never read as markup.

    Its texts may be Messages, since a verdict saves them in English. Show them by `str()`.
    """

    status: Status
    advice: str
    evidence: str = ""
    mistakes: tuple[Mistake, ...] = ()
    inherited_from: str | None = None  # the answer is right, but this earlier one is not
    broken: bool = False  # the cell stopped before the answer could be judged
    part_undefined: bool = False  # the earlier answer has not run at all

    @classmethod
    def wrong(cls, mistake: Mistake, evidence: str = "", broken: bool = False) -> "Result":
        return cls("wrong", mistake.advice, evidence, (mistake,), broken=broken)

    @property
    def message(self) -> str:
        return f"{self.advice}\n{self.evidence}".strip()

    @property
    def lacks_a_name(self) -> bool:
        """Whether running earlier code could cure it."""
        ids = {mistake.id for mistake in self.mistakes}
        return self.part_undefined or bool(ids & {"unknown_name", "imports_not_run"})

    @property
    def heading(self) -> str:
        return str(_HEADINGS[self.status][0])

    def __repr__(self) -> str:
        return f"{self.heading} {self.message}"

    def _repr_html_(self) -> str:
        heading, colour = _HEADINGS[self.status]
        return _box(f"<b>{heading}</b> {with_code(self.advice)}", str(self.evidence), colour)


class Help(str):
    """A hint or a solution: a string that is shown in a box, with any code below it."""

    words: str
    code: str

    def __new__(cls, words: str, code: str = "") -> "Help":
        self = super().__new__(cls, f"{words}\n\n{code}".strip())
        self.words, self.code = str(words), code
        return self

    def _repr_html_(self) -> str:
        return _box(with_code(self.words), self.code, "#0072B2")


def with_code(text: str) -> str:
    """Text as HTML, with whatever stands in backticks as code."""
    return IN_BACKTICKS.sub(r"<code>\1</code>", escape(str(text)))


def _box(markup: str, block: str, colour: str) -> str:
    below = (
        f'<pre style="margin:8px 0 0;white-space:pre-wrap">{escape(block)}</pre>' if block else ""
    )
    return f'<div style="border-left:5px solid {colour};padding:6px 12px">{markup}{below}</div>'
