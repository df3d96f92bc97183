"""What all exercises share, and the two simple kinds: a question, and a value to find."""

import inspect
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from string import ascii_lowercase
from typing import Any

from ...lesson_files.verdicts import Mistake
from ...support.errors import InputError
from ...support.language import Message, tr
from .errors import meaning_of
from .feedback import Help, Result
from .listener import Listener
from .values import describe_error, plain, quote

Lesson = int | str  # the course's own lessons have numbers, and a teacher's have names
CHOSE = "chose_"  # and a letter: the id of a wrong choice
ODD_ANSWER = Mistake("unreadable", Message("That answer could not be read."))
CELL_FAILED = Mistake(
    "cell_failed",
    Message("This cell stopped before its check. The last line of the error says why."),
)
NO_QUOTES = Mistake("no_quotes", Message('Put your answer in quotes, like this: `check("z")`.'))
_REPLACE_DOTS = Message("Replace the `...` with your answer.")
_BARE_WORDS = re.compile(r"\.check\((?![\d .]+\))[\w .]+\)")


@dataclass(kw_only=True, eq=False, repr=False)
class Exercise(ABC):
    name: str
    title: str
    task: str  # Markdown
    hints: Sequence[str]  # each gives away one more step
    why: str  # the reason that the solution works
    teach_again: str = ""  # for the class report; without it, the report gives `why`
    needs_jupyter: bool = False  # it needs more than NumPy, so the website cannot check it
    lesson: Lesson = field(default="", init=False)
    earlier: Sequence["Exercise"] = field(default=(), init=False)  # in its lesson
    _interrupted: Any = field(default=None, init=False)  # the answer that had to be stopped
    _hints_given: int = field(default=0, init=False)

    def check(self, answer: Any = ...) -> Result:
        """Say whether the answer is right and, if it is not, what it does instead."""
        listener, self._interrupted = Listener.current, None
        try:
            with listener.watching():
                result = self._result(answer, listener.code_around_check(self.name))
        except KeyboardInterrupt as interrupt:
            if not listener.goes_on_after_interrupt:
                raise
            self._interrupted = answer
            result = replace(self.stopped_by(interrupt), evidence=describe_error(interrupt, answer))
        listener.record(self, result)
        return result

    def _result(self, answer: Any, code: str) -> Result:
        if answer is ... or isinstance(answer, str) and _narrow(answer) in ("...", ""):
            return self._unattempted()
        try:
            return self._judge(answer, code)
        except InputError:  # the exercise itself is at fault
            raise
        except Exception as error:  # an answer so unusual that even looking at it fails
            return Result.wrong(ODD_ANSWER, describe_error(error))

    def stopped_by(self, error: BaseException, code: str = "") -> Result:
        """The verdict on code that ended before its answer was judged."""
        bare_words = _BARE_WORDS.search(_narrow(code))
        if bare_words and self._takes_words() and _points_at(error, bare_words[0]):
            return Result.wrong(NO_QUOTES, broken=True)
        return Result.wrong(meaning_of(error) or CELL_FAILED, broken=True)

    def hint(self) -> Help:
        """The hints so far, and one more each time."""
        self._hints_given = min(self._hints_given + 1, len(self.hints))
        given = [f"({n + 1}) {hint}" for n, hint in enumerate(self.hints[: self._hints_given])]
        after = tr("Run this again for another hint.")
        if self._hints_given == len(self.hints):
            after = tr('Still stuck? Run `EXERCISES["{name}"].solution()`.', name=self.name)
        return _shown(Help(" ".join([*given, after])))

    def solution(self) -> Help:
        """A right answer, and why it works."""
        return _shown(Help(self.why, self.answer_code()))

    def prompt(self) -> str:
        """The Markdown cell that sets this exercise in a lesson."""
        heading = tr("Your turn: {title}", title=self.title)
        return f"### {heading}\n\n{inspect.cleandoc(str(self.task))}"

    def cell(self, solved: bool = False) -> str:
        """The code cell that follows the prompt."""
        blank = '"..."' if self._takes_words() else "..."
        return f'EXERCISES["{self.name}"].check({self.answer_code() if solved else blank})'

    @abstractmethod
    def answer_code(self) -> str:
        """A right answer, as a learner would type it."""

    @abstractmethod
    def _judge(self, answer: Any, code: str) -> Result:
        """`code` is the text that asked for the check, or empty."""

    def _takes_words(self) -> bool:
        return False

    def _unattempted(self, advice: str = _REPLACE_DOTS) -> Result:
        return Result("unattempted", f"{advice} {Listener.current.way_to_help(self.name)}")

    def __repr__(self) -> str:
        return self.prompt()


def you_gave(answer: Any) -> Message:
    return Message("You gave: {answer}", answer=quote(answer))


def _shown(box: Help) -> Help:
    Listener.current.show(box)
    return box


def _narrow(text: str) -> str:
    """Text as an English keyboard types it. A Chinese one gives wide letters and brackets."""
    return unicodedata.normalize("NFKC", text).replace("。", ".").strip()


def _bare(answer: str) -> str:
    """In small letters, without the quotes, brackets and stops of either keyboard around it."""
    return _narrow(answer).lstrip(" (“‘「『【").rstrip(" ).,、:”’」』】").lower()


def _points_at(error: BaseException, piece_of_code: str) -> bool:
    if isinstance(error, SyntaxError):
        return piece_of_code in (error.text or "")
    return isinstance(error, NameError) and f"({error.name}" in piece_of_code.replace(" ", "")


@dataclass(kw_only=True, eq=False, repr=False)
class Question(Exercise):
    """Multiple choice. `choices` maps each one to what is wrong with it, or None if it is right."""

    choices: dict[str, str | None]  # learners' copies hold the letters, so never reorder these

    def __post_init__(self) -> None:
        if list(self.choices.values()).count(None) != 1:
            raise InputError(
                tr("Exactly one choice of {name!r} must be marked right, by None.", name=self.name)
            )

    @property
    def by_letter(self) -> dict[str, tuple[str, str | None]]:
        return dict(zip(ascii_lowercase, self.choices.items()))

    def prompt(self) -> str:
        listed = "\n".join(
            f"- **{letter}.** {text}" for letter, (text, _) in self.by_letter.items()
        )
        return f"{super().prompt()}\n\n{listed}"

    def answer_code(self) -> str:
        return next(f'"{letter}"' for letter, (_, fault) in self.by_letter.items() if fault is None)

    def _judge(self, answer: Any, code: str) -> Result:
        letter = _bare(answer) if isinstance(answer, str) else None
        if letter not in self.by_letter:
            letters = ", ".join(f'`"{letter}"`' for letter in self.by_letter)
            mistake = Mistake(
                "not_a_choice", Message("Answer with one of {letters}.", letters=letters)
            )
            return Result.wrong(mistake, you_gave(answer))
        choice, fault = self.by_letter[letter]
        if fault is None:
            return Result("right", self.why)
        if "`" in choice:  # evidence is not markup
            choice = str(choice).replace("`", "")
        evidence = Message("You chose: {choice}", choice=choice)
        return Result.wrong(Mistake(f"{CHOSE}{letter}", fault), evidence)

    def _takes_words(self) -> bool:
        return True

    def _unattempted(self, advice: str = "") -> Result:
        return super()._unattempted(
            Message('Replace the `...` with a letter, in quotes like `"z"`.')
        )


@dataclass(kw_only=True, eq=False, repr=False)
class FindValue(Exercise):
    """A number or a word to find. `find` works it out, and `explain` replies to a wrong one."""

    find: Callable[[], int | str]
    explain: Callable[[Any], str]

    def answer_code(self) -> str:
        return repr(self.find()).replace("'", '"')

    def _takes_words(self) -> bool:
        return isinstance(self.find(), str)

    def _judge(self, answer: Any, code: str) -> Result:
        right, value = _tidy(self.find()), _tidy(plain(answer))
        if value == right and type(value) is type(right):
            return Result("right", self.why)
        if type(value) is type(right):
            mistake = Mistake(f"gave_{value}"[:60], self.explain(value))
        elif isinstance(right, str):
            mistake = Mistake("not_a_name", Message("Answer with a name in quotes."))
        else:
            mistake = Mistake(
                "not_a_number",
                Message("Answer with one whole number. Read again what the question asks for."),
            )
        return Result.wrong(mistake, you_gave(answer))


def _tidy(value: Any) -> Any:
    """One spelling for "Ice cream" and "ice_cream", and one for "51", 51.0 and 51."""
    if isinstance(value, str):
        value = re.sub(r"(?<=\w)[ -]+", "_", _bare(value))
        return int(value) if value.isdecimal() else value
    return int(value) if isinstance(value, float) and value.is_integer() else value
