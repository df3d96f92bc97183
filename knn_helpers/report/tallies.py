"""For each exercise: how the class did, and which mistakes it made."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from functools import cache

from ..exercises import EXERCISES, LESSONS
from ..exercises.catalogue import checked_in
from ..exercises.checker.exercise import CHOSE
from ..lesson_files.course import lesson_paths
from ..lesson_files.verdicts import ERROR, NOT_TRIED, RIGHT, WRONG
from .learners import Class, Learner, commonest, grouped
from .notebooks import Answer

_COMMENT = re.compile(r"(?m)(^|\s)#.*$")


@dataclass
class CommonMistake:
    id: str
    advice: str
    learners: list[Learner]
    code: str
    evidence: str

    @property
    def is_choice(self) -> bool:
        return self.id.startswith(CHOSE)


@dataclass
class Tally:
    name: str
    lesson: str
    title: str
    section: str
    teach_again: str
    marks: Counter[str]  # of those who handed in its lesson
    inherited: int  # right answers that wait on an earlier one
    mistakes: list[CommonMistake]  # commonest first

    @property
    def failed(self) -> int:
        return self.marks[WRONG] + self.marks[ERROR]


def exercises_by_lesson(group: Class) -> dict[str, list[str]]:
    """The course's exercises, always the same, and then any of the teacher's."""
    lessons = {str(lesson): [each.name for each in own] for lesson, own in LESSONS.items()}
    notebooks = [notebook for learner in group.learners for notebook in learner.notebooks]
    verdicts = (answer.verdict for notebook in notebooks for answer in notebook.answers.values())
    own = {each.exercise: each.lesson for each in verdicts if each.exercise not in EXERCISES}
    return lessons | dict(sorted(grouped(own, own.__getitem__).items()))


def tally_class(group: Class) -> list[Tally]:
    """Worst first. A lesson that nobody has begun is left out."""
    tallies = []
    for lesson, names in exercises_by_lesson(group).items():
        handed_in = [each for each in group.learners if not each.answers.keys().isdisjoint(names)]
        if any(learner.mark(name) != NOT_TRIED for learner in handed_in for name in names):
            tallies += [_tally(name, lesson, handed_in) for name in names]
    # A wrong answer says more about what to teach than a slip of the keyboard does.
    return sorted(
        tallies,
        key=lambda each: (-each.failed, -each.marks[WRONG], each.marks[RIGHT] / each.marks.total()),
    )


def _tally(name: str, lesson: str, learners: list[Learner]) -> Tally:
    answers = [(learner, learner.answers[name]) for learner in learners if name in learner.answers]
    verdicts = [answer.verdict for _, answer in answers]
    made = [
        (mistake, learner, answer)
        for mark in (WRONG, ERROR)
        for learner, answer in answers
        for mistake in dict.fromkeys(answer.verdict.mistakes)
        if answer.mark == mark
    ]
    mistakes = [
        CommonMistake(
            mistake_id,
            commonest(mistake.advice for mistake, _, _ in same),
            [learner for _, learner, _ in same],
            *_example([(learner, answer) for _, learner, answer in same]),
        )
        for mistake_id, same in grouped(made, lambda each: each[0].id).items()
    ]
    ours = EXERCISES.get(name)
    return Tally(
        name=name,
        lesson=lesson,
        title=ours.title if ours else commonest(each.title for each in verdicts) or name,
        section=_sections().get(name, ""),
        teach_again=ours.teach_again if ours else commonest(each.teach_again for each in verdicts),
        marks=Counter(learner.mark(name) for learner in learners),
        inherited=sum(bool(each.inherited_from) for each in verdicts),
        mistakes=sorted(mistakes, key=lambda mistake: -len(mistake.learners)),
    )


def _example(answers: list[tuple[Learner, Answer]]) -> tuple[str, str]:
    """The plainest code that makes a mistake, and what it gave. It must not show who wrote it."""
    for learner, answer in sorted(
        answers, key=lambda a: (len(a[1].verdict.mistakes), len(a[1].code))
    ):
        lines = map(str.rstrip, _COMMENT.sub("", answer.code).splitlines())
        code = "\n".join(line for line in lines if line and not checked_in(line))
        evidence = _COMMENT.sub("", answer.verdict.evidence)
        names = " ".join([learner.name, *(owner.name for owner in learner.owners)])
        if _words(names).isdisjoint(_words(f"{code} {evidence}")):
            return _shortened(code), _shortened(evidence)
    return "", ""


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{2,}", text.casefold()))


def _shortened(text: str) -> str:
    lines = [line if len(line) <= 160 else f"{line[:160]} …" for line in text.splitlines()]
    return "\n".join(lines if len(lines) <= 20 else [*lines[:20], "…"])


@cache
def _sections() -> dict[str, str]:
    """The heading under which each of the course's exercises is taught."""
    sections: dict[str, str] = {}
    heading = ""
    for path in lesson_paths():
        for cell in json.loads(path.read_bytes())["cells"]:
            text = "".join(cell["source"])
            if cell["cell_type"] == "markdown":
                heading = [heading, *re.findall("(?m)^## (.+)", text)][-1]
            else:
                sections |= dict.fromkeys(checked_in(text), heading)
    return sections
