"""Follow a notebook's cells as they run, and show their verdicts and hints."""

import sys
from contextlib import AbstractContextManager
from typing import Any

from ...lesson_files.verdicts import Verdict
from ...support.language import Message
from ..cell_runs import CellRun
from ..checker.feedback import Help, Result
from ..checker.listener import Listener
from .endless import offering_a_way_out

RUN_ABOVE = Message(
    "After a restart, or if you skipped a cell: click this cell, choose "
    "Run > Run All Above Selected Cell, and run this cell again."
)
runs: list[CellRun] = []  # every cell that has run since Python started


class NotebookCell(CellRun):
    goes_on_after_interrupt = True  # so that Run All reaches the rest of the lesson

    def watching(self) -> AbstractContextManager[None]:
        return offering_a_way_out(_shell())

    def show(self, box: Result | Help, verdict: Verdict | None = None) -> None:
        """Show it from any line of the cell, and not again if that line is the last."""
        if any(box is shown for shown in self.shown):
            return
        super().show(box)
        forms = {"text/plain": str(box), "text/html": box._repr_html_()}
        _shell().display_pub.publish(forms, verdict.as_metadata() if verdict else {})
        if isinstance(box, Result) and box.lacks_a_name and Help(RUN_ABOVE) not in self.shown:
            self.show(Help(RUN_ABOVE))


def follow_cells() -> None:
    """A plain program counts as one long cell."""
    shell = _shell()
    _begin(NotebookCell() if shell else CellRun())
    if shell:
        shell.events.register("pre_run_cell", begin_cell)
        shell.events.register("post_run_cell", _end_cell)
        for kind in Result, Help:
            shell.display_formatter.ipython_display_formatter.for_type(kind, _show)


def begin_cell(about: Any) -> None:
    _begin(NotebookCell(about.raw_cell, getattr(about, "cell_id", None)))


def _begin(run: CellRun) -> None:
    runs.append(run)
    Listener.current = run


def _end_cell(outcome: Any) -> None:
    run = Listener.current
    if outcome and isinstance(run, NotebookCell):
        before = [old for old in runs if run.id and old.id == run.id and old is not run]
        checked_before = before[-1].checked if before else []
        run.finish(outcome.error_before_exec or outcome.error_in_exec, checked_before)


def _show(box: Result | Help) -> None:
    Listener.current.show(box)


def _shell() -> Any:
    """The IPython that is running this code, or None in a plain program."""
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()
