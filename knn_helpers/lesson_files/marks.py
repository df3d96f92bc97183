"""The one rule that marks a notebook, for the learner's progress and for the teacher's report.

A notebook is marked on the exercises that it holds, so an older copy of a lesson keeps its own.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from .cells import Cell, answered_exercise
from .course import course_exercises
from .exercise_cells import EXERCISE_NAME, code_of, exercises_in
from .fingerprints import code_fingerprint
from .verdicts import ERROR, NOT_RUN, NOT_TRIED, RIGHT, Verdict, stored_in, verdicts_in

_BLANK = re.compile(
    r"""(def \w+\([\w, ]*\):\s+return \.\.\.\s+EXERCISES\S+\.check\(\w+\))"""
    r"""|EXERCISES\S+\.check\("?\.\.\."?\)"""
)


@dataclass(frozen=True)
class Answer:
    """One cell's try at one exercise."""

    verdict: Verdict
    code: str
    in_own_cell: bool
    edited: bool = False  # since it was checked

    @property
    def mark(self) -> str:
        """A mistake counts where it was made, so an answer that only inherits one is right."""
        return RIGHT if self.verdict.inherited_from else self.verdict.mark


def answers_in(cells: Iterable[Cell]) -> list[Answer]:
    """Every try in a notebook's cells, from top to bottom."""
    answers = []
    for cell in cells:
        verdicts = {verdict.exercise: verdict for verdict in verdicts_in(cell)}
        names = filter(EXERCISE_NAME.fullmatch, dict.fromkeys([*exercises_in(cell), *verdicts]))
        answers += [_answer(name, cell, verdicts.get(name)) for name in names]
    return answers


def counted(answers: Iterable[Answer]) -> dict[str, Answer]:
    """For each exercise, the try that counts: a right one, or else the one in its own cell."""

    def rank(answer: Answer) -> tuple[bool, ...]:
        return answer.mark == RIGHT, answer.mark != NOT_TRIED, answer.in_own_cell

    best: dict[str, Answer] = {}
    for answer in answers:
        name = answer.verdict.exercise
        best[name] = max(answer, best.get(name, answer), key=rank)
    return best


def _answer(name: str, cell: Cell, saved: Verdict | None) -> Answer:
    """A verdict holds only for the code that it judged."""
    code, own = code_of(cell), answered_exercise(cell) == name
    if saved and saved.code == code_fingerprint(code):
        return Answer(saved, code, own)
    lesson, title = (saved.lesson, saved.title) if saved else ("", "")
    errors = [out["ename"] for out in cell.get("outputs", []) if out["output_type"] == "error"]
    if _is_untouched(name, code):
        return Answer(Verdict(name, lesson, title, NOT_TRIED), code, own)
    if errors and not stored_in(cell):  # it stopped before the checker was there to see
        return Answer(Verdict(name, lesson, title, ERROR, evidence=str(errors[0])), code, own)
    return Answer(Verdict(name, lesson, title, NOT_RUN), code, own, edited=saved is not None)


def _is_untouched(name: str, code: str) -> bool:
    placement = course_exercises().get(name)
    as_shipped = placement and code_fingerprint(code) == code_fingerprint(placement.code)
    return bool(as_shipped or not code.strip() or _BLANK.fullmatch(code.strip()[:500]))
