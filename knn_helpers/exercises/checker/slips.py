"""Recognise a mistake by what it does: a wrong answer behaves just like a known wrong function."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import product
from typing import Any

from ...lesson_files.verdicts import Mistake
from ...support.errors import InputError
from ...support.language import tr
from .learner_code import Case, Function


@dataclass(frozen=True)
class Slip:
    """A mistake, and a function that makes it.

    Many causes give one result, so the advice states what the result shows, and only asks about
    the cause. In place of a whole function, `before` may spoil the arguments of a right one, or
    `after` its result.

    `shows_in` names the one side of the result that the slip spoils, such as "order". Its advice
    must then speak of that side alone, and stay true beside a slip that shows in another.
    """

    id: str
    advice: str
    function: Function | None = None
    _: KW_ONLY
    before: Callable[..., Case] | None = None
    after: Callable[[Any], Any] | None = None
    shows_in: str = ""

    def __post_init__(self) -> None:
        if not callable(self.function or self.before or self.after):
            raise InputError(
                tr("The slip {id!r} needs a function that makes the mistake.", id=self.id)
            )

    @property
    def mistake(self) -> Mistake:
        return Mistake(self.id, self.advice)

    def made_in(self, right: Function) -> Function:
        before, after = self.before or (lambda *case: case), self.after or (lambda result: result)
        return self.function or (lambda *case: after(right(*before(*case))))


def independent_pairs(slips: Sequence[Slip]) -> Iterator[tuple[Slip, Slip]]:
    """Slips that show in different sides of a result, where the second can follow the first."""
    for first, second in product([slip for slip in slips if slip.shows_in], repeat=2):
        if first.shows_in != second.shows_in and second.function is None:
            yield first, second
