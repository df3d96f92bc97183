"""Recognise a mistake by what it does: a wrong answer behaves just like a known wrong function."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from ...support.errors import InputError
from .feedback import Mistake
from .learner_code import Case, Function


@dataclass(frozen=True)
class Slip:
    """A mistake, and a function that makes it.

    In place of a whole function, `before` may spoil the arguments of a right one, or `after` its
    result. Such a slip is also recognised when it is made together with another.
    """

    id: str
    advice: str
    function: Function | None = None
    _: KW_ONLY
    before: Callable[..., Case] | None = None
    after: Callable[[Any], Any] | None = None

    def __post_init__(self) -> None:
        if not callable(self.function or self.before or self.after):
            raise InputError(f"The slip {self.id!r} needs a function that makes the mistake.")

    @property
    def mistake(self) -> Mistake:
        return Mistake(self.id, self.advice)

    def made_in(self, right: Function) -> Function:
        before, after = self.before or (lambda *case: case), self.after or (lambda result: result)
        return self.function or (lambda *case: after(right(*before(*case))))


def pairs(slips: Sequence[Slip], right: Function) -> Iterator[tuple[Slip, Slip, Function]]:
    """Two slips at once, and the function that makes both."""
    for first in slips:
        for second in slips:
            if second is not first and second.function is None:
                yield first, second, second.made_in(first.made_in(right))


# For any function that returns a share from 0 to 1.
SLIPS_WITH_SHARES = [
    Slip(
        "percentage",
        "That is a percentage. Return a share from 0 to 1.",
        after=lambda share: 100 * share,
    ),
    Slip(
        "share_wrong",
        "That is the share of wrong predictions. Count the right ones.",
        after=lambda share: 1 - share,
    ),
    Slip(
        "zero_or_one",
        "You get only 0 or 1. Count the right rows one by one, and divide with `/`, not `//`.",
        after=lambda share: share // 1,
    ),
]
