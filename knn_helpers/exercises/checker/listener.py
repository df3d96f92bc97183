"""Whoever runs a learner's code hears of its checks and hints, and decides how to show them."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any, ClassVar

from ...support.language import tr
from .feedback import Help, Result


class Listener:
    """This one ignores what it hears. To hear more, make a subclass the `current` one."""

    current: ClassVar["Listener"]
    goes_on_after_interrupt = False

    def code_around_check(self, name: str) -> str:
        """The code that asks for this exercise's check, if that is known."""
        return ""

    def way_to_help(self, name: str) -> str:
        return tr('For help, run `EXERCISES["{name}"].hint()`.', name=name)

    def watching(self) -> AbstractContextManager[None]:
        """Lasts for as long as a check runs."""
        return nullcontext()

    def record(self, exercise: Any, result: Result) -> None:
        """An exercise has been checked."""

    def show(self, box: Result | Help) -> None:
        """There is something for the learner to read."""


Listener.current = Listener()
