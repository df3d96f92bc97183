"""An exercise on a page: an editor for code, or the checker's reply to every answer on offer."""

import json
from typing import Any

from ..exercises.checker.exercise import Exercise, Question
from ..exercises.checker.feedback import Help
from ..exercises.checker.functions import WriteFunction
from ..exercises.page_runs import judge, task_fingerprint
from ..explorers.controls import Control
from ..lesson_files.fingerprints import code_fingerprint
from ..lesson_files.verdicts import RIGHT
from ..support.errors import InputError
from ..support.language import tr
from .markup import render


def exercise_html(exercise: Exercise, answer_from: Control | None, cell: str, download: str) -> str:
    """A value to find is chosen among the values of the control `answer_from`."""
    if isinstance(exercise, Question):
        kind, choices = "question", {key: text for key, (text, _) in exercise.by_letter.items()}
    elif answer_from:
        kind, choices = "value", {value: text for text, value in answer_from.choices}
    else:
        kind, choices = "code", {}
    replies = {str(answer): _reply(exercise, answer) for answer in choices}
    if answer_from and not any(reply["mark"] == RIGHT for reply in replies.values()):
        raise InputError(
            tr(
                "No value of {control!r} answers {name!r}.",
                control=answer_from.name,
                name=exercise.name,
            )
        )
    is_checked_here = bool(choices) or _runs_in_a_browser(exercise)
    start, blank_lines, check = exercise.cell().rpartition("\n\n\n")
    answer = exercise.answer_code()
    return render(
        "exercise.html",
        exercise=exercise,
        kind=kind,
        prompt=Exercise.prompt(exercise),  # without a question's list, which becomes buttons
        choices=choices,
        is_checked_here=is_checked_here,
        identity={
            "name": exercise.name,
            "title": str(exercise.title),
            "task": task_fingerprint(exercise) if is_checked_here else "",
            "wording": code_fingerprint(exercise.prompt()),
        },
        answering={"cell": cell, "replies": replies, "ending": blank_lines + check},
        start=start or check,
        hints=[Help(hint)._repr_html_() for hint in exercise.hints],
        answer=answer if kind == "code" else answer.strip('"'),
        why=Help(exercise.why)._repr_html_(),
        download=download,
    )


def _reply(exercise: Exercise, answer: Any) -> dict[str, Any]:
    source = f'EXERCISES["{exercise.name}"].check({json.dumps(answer, ensure_ascii=False)})'
    return {"source": source, **judge(exercise.name, source)}


def _runs_in_a_browser(exercise: Exercise) -> bool:
    """The browser has the package's exercises, but not those that a notebook defines."""
    return (
        isinstance(exercise, WriteFunction)
        and exercise.answer.__module__.startswith("knn_helpers.exercises.")
        and not exercise.needs_jupyter
    )
