"""What all exercises share, and the two simple kinds: a question, and a value to find."""

import inspect
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from .feedback import Help, Result, Status
from .values import describe_error, plain, show


@dataclass(kw_only=True, eq=False, repr=False)
class Exercise(ABC):
    name: str
    title: str
    task: str  # Markdown
    hints: Sequence[str]  # each gives away one more step
    why: str  # the reason that the solution works
    status: Status = field(default="unattempted", init=False)
    _hints_given: int = field(default=0, init=False)

    def check(self, answer: Any = ...) -> Result:
        """Say whether the answer is right and, if it is not, what it does instead."""
        try:
            result = self._unattempted() if answer is ... else self._judge(answer)
        except Exception as error:  # an answer so unusual that even looking at it fails
            result = Result("wrong", "That answer could not be read.", describe_error(error))
        self.status = result.status
        return result

    def hint(self) -> Help:
        """The hints so far, and one more each time."""
        self._hints_given = min(self._hints_given + 1, len(self.hints))
        given = [f"({n + 1}) {hint}" for n, hint in enumerate(self.hints[: self._hints_given])]
        after = "Run this again for another hint."
        if self._hints_given == len(self.hints):
            after = f'Still stuck? Run `EXERCISES["{self.name}"].solution()`.'
        return Help(" ".join([*given, after]))

    def solution(self) -> Help:
        """A right answer, and why it works."""
        return Help(self.why, self.answer_code())

    def prompt(self) -> str:
        """The Markdown cell that sets this exercise in a lesson."""
        return f"### Your turn: {self.title}\n\n{inspect.cleandoc(self.task)}"

    def cell(self, solved: bool = False) -> str:
        """The code cell that follows the prompt."""
        return f'EXERCISES["{self.name}"].check({self.answer_code() if solved else "..."})'

    @abstractmethod
    def answer_code(self) -> str:
        """A right answer, as a learner would type it."""

    @abstractmethod
    def _judge(self, answer: Any) -> Result: ...

    def _unattempted(self, advice: str = "Replace the `...` with your answer.") -> Result:
        return Result("unattempted", f'{advice} For help, run `EXERCISES["{self.name}"].hint()`.')

    def __repr__(self) -> str:
        return self.prompt()


@dataclass(kw_only=True, eq=False, repr=False)
class Question(Exercise):
    """Multiple choice. `choices` maps each one to what is wrong with it, or None if it is right."""

    choices: dict[str, str | None]

    @property
    def by_letter(self) -> dict[str, tuple[str, str | None]]:
        return dict(zip("abcdefgh", self.choices.items()))

    def prompt(self) -> str:
        listed = "\n".join(
            f"- **{letter}.** {text}" for letter, (text, _) in self.by_letter.items()
        )
        return f"{super().prompt()}\n\n{listed}"

    def answer_code(self) -> str:
        return next(f'"{letter}"' for letter, (_, fault) in self.by_letter.items() if fault is None)

    def _judge(self, answer: Any) -> Result:
        letter = answer.strip(" ().").lower() if isinstance(answer, str) else None
        if letter not in self.by_letter:
            letters = ", ".join(f'`"{letter}"`' for letter in self.by_letter)
            return Result("wrong", f"Answer with one of {letters}.", f"You gave: {show(answer)}")
        fault = self.by_letter[letter][1]
        return Result("wrong", fault) if fault else Result("right", self.why)

    def _unattempted(self, advice: str = "") -> Result:
        return super()._unattempted('Replace the `...` with a letter in quotes, like `"z"`.')


@dataclass(kw_only=True, eq=False, repr=False)
class FindValue(Exercise):
    """A number or a word to find. `find` works it out, and `explain` replies to a wrong one."""

    find: Callable[[], int | str]
    explain: Callable[[Any], str]

    def answer_code(self) -> str:
        return repr(self.find()).replace("'", '"')

    def _judge(self, answer: Any) -> Result:
        right, value = self.find(), plain(answer)
        if isinstance(value, str):
            value = re.sub(r"(?<=\w)[ -]+", "_", value.strip().lower())
            value = int(value) if value.isdecimal() else value
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not type(right):
            kind = "a name in quotes" if isinstance(right, str) else "one whole number"
            return Result("wrong", f"Answer with {kind}.", f"You gave: {show(answer)}")
        return Result("right", self.why) if value == right else Result("wrong", self.explain(value))
