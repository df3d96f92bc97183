"""One notebook that was handed in: whose it says it is, which lesson, and its answers."""

import json
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath

from ..exercises import EXERCISES, LESSONS
from ..lesson_files.course import course_exercises, notebook_paths
from ..lesson_files.folders import upgrade_number
from ..lesson_files.marks import Answer, answers_in, counted
from ..lesson_files.names import name_in
from ..lesson_files.stamps import stamped_lesson, stamped_upgrades
from ..lesson_files.verdicts import NOT_TRIED, is_newer, stored_in

OWN_LESSON = "own"  # for a teacher's exercises that were given no lesson
_CONTROLS = ("Cc", "Cs")  # not translated: Unicode's categories
READING_ERRORS = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)


@dataclass(eq=False)
class Notebook:
    path: PurePosixPath
    name: str  # from the Name line, if that was filled in
    answers: dict[str, Answer]
    upgrades: int = 0
    origin: str = ""  # the file name of the course's notebook that it is a copy of
    newer_format: bool = False

    @cached_property
    def lesson(self) -> str:
        """A teacher's notebook may borrow the course's exercises, and is still another lesson."""
        placements = course_exercises()
        homes = {placements[name].notebook.name for name in self.answers if name in placements}
        only_borrows = self.answers.keys() <= placements.keys() and self.origin not in homes
        if only_borrows and self.origin in (path.name for path in notebook_paths()):
            return self.origin
        counts = Counter(answer.verdict.lesson for answer in self.answers.values())
        return max(counts, key=lambda lesson: (lesson not in map(str, LESSONS), counts[lesson]))

    def with_mark(self, mark: str) -> set[str]:
        return {name for name, answer in self.answers.items() if answer.mark == mark}

    @cached_property
    def is_unanswered(self) -> bool:
        return len(self.with_mark(NOT_TRIED)) == len(self.answers)


def one_line(text: str, length: int | None = 100) -> str:
    """Without the control characters that would disturb a terminal or a spreadsheet."""
    kept = (" " if unicodedata.category(each) in _CONTROLS else each for each in text)
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))[:length]


def read_notebook(path: PurePosixPath, content: bytes) -> Notebook:
    """Raises one of READING_ERRORS if it is not a notebook."""
    whole = json.loads(content)
    cells, metadata = whole["cells"], whole.get("metadata", {})
    # A fresh copy, or a teacher's notebook, has no stamp, but lies in the upgrade's folder.
    in_path = map(upgrade_number, path.parents)
    return Notebook(
        path,
        one_line(name_in(cells)),
        counted(answers_in(cells)),
        upgrades=max(stamped_upgrades(metadata), *in_path),
        origin=stamped_lesson(metadata),
        newer_format=any(is_newer(saved) for cell in cells for saved in stored_in(cell)),
    )


def place_answers(notebooks: list[Notebook]) -> None:
    """Give each answer its lesson. A teacher's exercise is known only from the saved verdicts."""
    lessons: dict[str, Counter[str]] = defaultdict(Counter)
    for notebook in notebooks:
        for name, answer in notebook.answers.items():
            if lesson := _lesson_of(answer):
                lessons[name][lesson] += 1
    for notebook in notebooks:
        own, placed = set(map(_lesson_of, notebook.answers.values())), {}
        for name, answer in notebook.answers.items():
            if seen := lessons[name]:
                lesson = _lesson_of(answer) or max(seen, key=lambda each: (each in own, seen[each]))
                # Two of a teacher's notebooks may each have a "q1".
                name = name if len(seen) == 1 else f"{name} ({lesson})"
                verdict = replace(answer.verdict, exercise=name, lesson=lesson)
                placed[name] = replace(answer, verdict=verdict)
        notebook.answers = placed


def _lesson_of(answer: Answer) -> str:
    if exercise := EXERCISES.get(answer.verdict.exercise):
        return str(exercise.lesson)
    return one_line(answer.verdict.lesson, 60) or (OWN_LESSON if answer.verdict.code else "")
