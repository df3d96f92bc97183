"""An answer on a web page, run as a notebook's cell, and all that the page shows and saves of it.

This runs in the browser for code, and while the site is built for the answers that it offers.
"""

import json
import signal
import traceback
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from typing import Any

import numpy as np

import knn_helpers as knn

from ..lesson_files.fingerprints import code_fingerprint
from ..lesson_files.marks import answers_in, counted
from ..lesson_files.verdicts import NOT_RUN, Verdict
from ..support.language import ENGLISH, set_language, tr
from .catalogue import EXERCISES
from .cell_runs import CellRun
from .checker.errors import TimeIsUp
from .checker.exercise import Exercise
from .checker.feedback import IN_BACKTICKS, Help, Result
from .checker.learner_code import FirstPrints
from .checker.values import quote

MOST_PRINTED = 10_000  # characters. The browser stores them, and has little room.


@dataclass(eq=False)
class PageCell(CellRun):
    outputs: list[dict[str, Any]] = field(default_factory=list)  # as a notebook saves them
    goes_on_after_interrupt = True

    def way_to_help(self, name: str) -> str:
        return tr("For help, open a hint below.")

    def show(self, box: Result | Help, verdict: Verdict | None = None) -> None:
        super().show(box)
        forms = {"text/plain": str(box), "text/html": box._repr_html_()}
        metadata = verdict.as_metadata() if verdict else {}
        self.outputs.append({"output_type": "display_data", "data": forms, "metadata": metadata})


class _Unchecked:
    """Stands in for an earlier exercise, whose cell is run only for what it defines."""

    def check(self, answer: Any) -> None:
        pass

    hint = solution = staticmethod(lambda: None)


def judge(
    name: str,
    code: str,
    earlier: Sequence[tuple[str, str]] = (),
    starting: Callable[[str], None] = lambda name: None,
) -> dict[str, Any]:
    """Run the `earlier` exercises' cells and then this one, from nothing, as Run All would.

    `starting` hears of each cell, so that the page can time it. The reply is stored in the
    learner's browser: see docs/website.md before you change its form.
    """
    namespace: dict[str, Any] = {"__name__": "__main__", "np": np, "knn": knn}
    for other, other_code in earlier:
        # Only a check shows that a function never ends, and its caller must not be blamed for it.
        namespace["EXERCISES"] = EXERCISES if f"{other}(" in code else defaultdict(_Unchecked)
        starting(other)
        _run(other_code, namespace)
    starting(name)
    namespace["EXERCISES"] = EXERCISES
    run, printed = _run(code, namespace, name)

    outputs: list[dict[str, Any]] = []
    shown: list[dict[str, Any]] = []
    if printed:
        outputs.append({"output_type": "stream", "name": "stdout", "text": printed})
        shown.append({"kind": "printed", "block": printed.rstrip()})
    if run.error:
        outputs.append(_error_output(run.error))
        shown.append({"kind": "error", "block": "\n".join(outputs[-1]["traceback"])})
    cell = {"cell_type": "code", "source": code, "outputs": outputs + run.outputs}
    answer = counted(answers_in([cell])).get(name)
    return {
        "task": task_fingerprint(EXERCISES[name]),
        "mark": answer.mark if answer else NOT_RUN,
        "outputs": cell["outputs"],
        "shown": shown + [_as_text(box) for box in run.shown],
        "lacks_a_name": isinstance(run.error, ImportError)
        or any(isinstance(box, Result) and box.lacks_a_name for box in run.shown),
    }


def judge_json(request: str, starting: Callable[[str], None]) -> str:
    """What the page's worker calls. It sends SIGINT to a cell that takes too long."""

    def stop(*_: object) -> None:
        raise TimeIsUp

    signal.signal(signal.SIGINT, stop)
    arguments = json.loads(request)
    set_language(arguments.pop("language", ENGLISH))
    return json.dumps(judge(**arguments, starting=starting))


def task_fingerprint(exercise: Exercise) -> str:
    """It changes when an old verdict may no longer hold, and is the same in every language."""
    cases = getattr(exercise, "cases", [])
    return code_fingerprint("\n".join([exercise.cell(solved=True), *map(quote, cases)]))


def _run(code: str, namespace: dict[str, Any], name: str | None = None) -> tuple[PageCell, str]:
    run, prints = PageCell(code), FirstPrints(MOST_PRINTED)
    with redirect_stdout(prints), redirect_stderr(prints):
        run.execute(namespace, name)
    return run, prints.getvalue()


def _error_output(error: BaseException) -> dict[str, Any]:
    """The error, after the lines of the learner's own that led to it."""
    lines = [
        tr("Line {number}:  {code}", number=frame.lineno, code=frame.line)
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename.startswith("<cell ")
    ]
    last = "".join(traceback.format_exception_only(error)).rstrip()
    if isinstance(error, SyntaxError) and error.lineno:
        place = tr("Line {number}:", number=error.lineno)  # Python names a made-up file
        last = place + "\n" + last.partition("\n")[2]
    elif isinstance(error, TimeIsUp):
        last = tr("Stopped here.")
    return {
        "output_type": "error",
        "ename": type(error).__name__,
        "evalue": str(error)[:400],
        "traceback": [*dict.fromkeys(lines), last[:MOST_PRINTED]],
    }


def _as_text(box: Result | Help) -> dict[str, Any]:
    """No markup, since the learner's code could forge it. Every second of the `words` is code."""
    if isinstance(box, Help):
        return {"kind": "help", "words": IN_BACKTICKS.split(box.words), "block": box.code}
    words = IN_BACKTICKS.split(str(box.advice))
    return {"kind": box.status, "heading": box.heading, "words": words, "block": str(box.evidence)}
