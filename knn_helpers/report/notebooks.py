"""One notebook's answers: for each exercise, the verdict that belongs to its present code."""

import json
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import PurePosixPath
from typing import Any

from ..exercises import EXERCISES, LESSONS
from ..exercises.catalogue import EXERCISE_NAME, checked_in
from ..exercises.checker.exercise import CELL_FAILED
from ..lesson_files.cells import answered_exercise
from ..lesson_files.fingerprints import code_fingerprint
from ..lesson_files.names import name_in
from ..lesson_files.verdicts import (
    ERROR,
    NOT_RUN,
    NOT_TRIED,
    RIGHT,
    SavedMistake,
    Verdict,
    is_newer,
    stored_in,
)

OWN_LESSON = "own"  # for a teacher's exercises that were given no lesson
DAMAGED = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)
_BLANK = re.compile(
    r"""(def \w+\([\w, ]*\):\s+return \.\.\.\s+EXERCISES\S+\.check\(\w+\))"""
    r"""|EXERCISES\S+\.check\("?\.\.\."?\)"""
)


@dataclass(frozen=True)
class Answer:
    verdict: Verdict
    code: str = ""

    @property
    def mark(self) -> str:
        """A mistake counts where it was made, so an answer that only inherits one is right."""
        return RIGHT if self.verdict.inherited_from else self.verdict.mark


@dataclass
class Notebook:
    path: PurePosixPath
    name: str  # from the name line, if that was filled in
    upgrades: int
    answers: dict[str, Answer] = field(default_factory=dict)
    newer_format: bool = False

    @property
    def lesson(self) -> str:
        """A teacher's notebook may borrow some of the course's exercises, and is still theirs."""
        counts = Counter(
            each.verdict.lesson for each in self.answers.values() if each.verdict.lesson
        )
        return max(counts, key=lambda name: (not is_course_lesson(name), counts[name]), default="")

    def with_mark(self, *marks: str) -> set[str]:
        return {name for name, answer in self.answers.items() if answer.mark in marks}

    @property
    def is_blank(self) -> bool:
        return len(self.with_mark(NOT_TRIED)) == len(self.answers)

    @property
    def is_unused(self) -> bool:
        return self.is_blank and not self.name


def is_course_lesson(lesson: str) -> bool:
    return lesson in map(str, LESSONS)


def one_line(text: str, length: int = 100) -> str:
    """Without the control characters that would disturb a terminal or a spreadsheet."""
    kept = (" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in text[:1000])
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))[:length]


def read_notebook(path: PurePosixPath, content: bytes) -> Notebook:
    """Raises one of DAMAGED if it is not a notebook."""
    whole = json.loads(content)
    stamp = whole.get("metadata", {}).get("knn_upgrade", {}).get("number", 0)
    # A fresh copy, or a teacher's notebook, has no stamp, but lies in the upgrade's folder.
    upgrades = max(map(int, [stamp, *re.findall(r"(?:^|/)upgrade-(\d{1,9})(?=/)", str(path))]))
    notebook = Notebook(path, one_line(name_in(whole["cells"])), upgrades)
    candidates: dict[str, list[tuple[bool, Answer]]] = {}
    for cell in whole["cells"]:
        if cell["cell_type"] == "code":
            own = list(filter(None, [answered_exercise(cell)]))
            for name, answer in _answers_in(cell, own, notebook).items():
                candidates.setdefault(name, []).append((name in own, answer))
    for name, found in candidates.items():
        # Checked in several cells: a right answer counts, or else the try in the lesson's own cell.
        _, notebook.answers[name] = max(
            reversed(found),
            key=lambda each: (each[1].mark == RIGHT, each[1].mark != NOT_TRIED, each[0]),
        )
    return notebook


def _answers_in(cell: Any, own: list[str], notebook: Notebook) -> dict[str, Answer]:
    code, outputs = "".join(cell["source"]), cell.get("outputs", [])
    stored = stored_in(cell)
    notebook.newer_format |= any(map(is_newer, stored))
    verdicts = {each.exercise: each for each in map(Verdict.from_saved, stored) if each}
    errors = [str(each["ename"]) for each in outputs if each["output_type"] == "error"]
    answers = {}
    for name in filter(EXERCISE_NAME.fullmatch, [*own, *checked_in(code), *verdicts]):
        verdict = _placed(verdicts.get(name) or Verdict(name, "", "", NOT_RUN))
        if verdict.code != code_fingerprint(code):
            verdict = Verdict(name, verdict.lesson, verdict.title, NOT_RUN)
            if _is_untouched(name, code):
                verdict = replace(verdict, mark=NOT_TRIED)
            elif errors and not stored:  # it stopped before the checker was there to see
                verdict = replace(
                    verdict, mark=ERROR, mistakes=(SavedMistake(*CELL_FAILED),), evidence=errors[0]
                )
        answers[name] = Answer(verdict, code)
    return answers


def _placed(verdict: Verdict) -> Verdict:
    """The course knows where its own exercises belong. A teacher's go by what was saved."""
    if exercise := EXERCISES.get(verdict.exercise):
        return replace(verdict, lesson=str(exercise.lesson), title=exercise.title)
    lesson = one_line(verdict.lesson, 60)
    if verdict.code and (not lesson or is_course_lesson(lesson)):
        lesson = OWN_LESSON
    return replace(verdict, lesson=lesson, title=one_line(verdict.title))


def _is_untouched(name: str, code: str) -> bool:
    as_shipped = name in EXERCISES and code_fingerprint(code) == _shipped(name)
    return as_shipped or not code.strip() or bool(_BLANK.fullmatch(code.strip()[:500]))


@cache
def _shipped(name: str) -> str:
    return code_fingerprint(EXERCISES[name].cell())
