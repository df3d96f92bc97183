"""Keep an old study from standing in for a new one that could not be made.

When `study = knn.Study("brids.csv", ...)` fails, Python keeps the old `study`, and every later cell
would report on it. The cell cannot clear the name by itself: after a SyntaxError, as from a Windows
path, none of its lines run.
"""

import re
from typing import Any, NoReturn

from ..support.errors import InputError
from ..support.language import Message

MAKES_THE_STUDY = re.compile(r"^\s*study\s*=", re.MULTILINE)
NOT_RUN = Message("There is no study yet. Run the cell that names your file, and then this one.")
FAILED = Message(
    "There is no study, because the cell that names your file ended in an error. Go back to it, "
    "read its message, mend it, and run it again."
)
QUOTES = Message(
    "Check the quotes, commas and brackets in this cell. A Windows path needs an r and then one "
    r'pair of quotes, like r"C:\Users\me\birds.csv".'
)


class NoStudy:
    """Answers every use with the reason why there is no study."""

    def __init__(self, reason: str) -> None:
        self._reason = reason

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(name) if name.startswith("_") else InputError(repr(self))

    def __repr__(self) -> str:
        return str(self._reason)


def guard() -> None:
    """From now on in this notebook, `study` is forgotten whenever a cell fails to make it."""
    from IPython.core.getipython import get_ipython

    if (shell := get_ipython()) is None:
        return
    shell.user_ns.setdefault("study", NoStudy(NOT_RUN))

    def forget_failed_study(result: Any) -> None:
        if not result.success and MAKES_THE_STUDY.search(result.info.raw_cell):
            shell.user_ns["study"] = NoStudy(FAILED)
            if isinstance(result.error_before_exec, SyntaxError):
                print(QUOTES)

    if not any(each.__module__ == __name__ for each in shell.events.callbacks["post_run_cell"]):
        shell.events.register("post_run_cell", forget_failed_study)
