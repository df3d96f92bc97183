"""For each lesson and exercise: how the class did, and which mistakes it made."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from ..exercises import EXERCISES
from ..exercises.checker.exercise import CELL_FAILED, CHOSE
from ..lesson_files.course import course_exercises, is_optional
from ..lesson_files.marks import Answer
from ..lesson_files.verdicts import ERROR, NOT_TRIED, RIGHT, WRONG
from ..support.language import translation
from .grouping import commonest, grouped
from .learners import Class, Learner
from .notebooks import one_line
from .projecting import advice_in, example_of, shows_a_name, without_names


@dataclass
class ClassLesson:
    name: str
    exercises: list[str]  # today's, and then any that only older copies have
    is_optional: bool
    is_begun: bool = False

    def held_by(self, learner: Learner) -> list[str]:
        return [name for name in self.exercises if name in learner.answers]

    def total(self, learner: Learner) -> int:
        return sum(learner.mark(name) == RIGHT for name in self.exercises)

    def is_begun_by(self, learner: Learner) -> bool:
        return any(learner.mark(name) != NOT_TRIED for name in self.exercises)

    def excuses(self, learner: Learner) -> bool:
        return self.is_optional and not self.is_begun_by(learner)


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
    marks: Counter[str]  # of those whose copy of the lesson has it
    inherited: int  # right answers that wait on an earlier one
    mistakes: list[CommonMistake]  # commonest first

    @property
    def failed(self) -> int:
        return self.marks[WRONG] + self.marks[ERROR]


class _Made(NamedTuple):
    """One learner's mistake."""

    id: str
    english: str
    learner: Learner
    answer: Answer


def lessons_of(cohort: Class) -> list[ClassLesson]:
    """The course's lessons, and then the teacher's. An optional one only if somebody began it."""
    placements = course_exercises()
    homes = {name: str(EXERCISES[name].lesson) for name in placements if name in EXERCISES}
    optional = {homes[name] for name in homes if is_optional(placements[name].notebook)}
    verdicts = (answer.verdict for each in cohort.learners for answer in each.answers.values())
    homes |= {each.exercise: each.lesson for each in sorted(verdicts, key=lambda v: v.lesson)}
    lessons = []
    for name, exercises in grouped(homes, homes.__getitem__).items():
        lesson = ClassLesson(name, exercises, name in optional)
        lesson.is_begun = any(map(lesson.is_begun_by, cohort.learners))
        lessons.append(lesson)
    return [lesson for lesson in lessons if lesson.is_begun or not lesson.is_optional]


def tally_class(cohort: Class) -> list[Tally]:
    """Worst first. A lesson that nobody has begun is left out."""
    tallies = []
    names = {copy.name for learner in cohort.learners for copy in learner.copies}
    everybody = {name for name in names if len(name) > 1}
    for lesson in lessons_of(cohort):
        learners = [
            each for each in cohort.learners if lesson.is_begun and not lesson.excuses(each)
        ]
        for name in lesson.exercises:
            if answers := [(each, each.answers[name]) for each in learners if name in each.answers]:
                tallies.append(_tally(name, lesson.name, answers, everybody))
    # A wrong answer says more about what to teach than a slip of the keyboard does.
    return sorted(
        tallies,
        key=lambda each: (-each.failed, -each.marks[WRONG], each.marks[RIGHT] / each.marks.total()),
    )


def _tally(
    name: str, lesson: str, answers: list[tuple[Learner, Answer]], everybody: set[str]
) -> Tally:
    verdicts = [answer.verdict for _, answer in answers]
    made = [
        _Made(mistake.id, mistake.advice, learner, answer)
        for mark in (WRONG, ERROR)
        for learner, answer in answers
        for mistake in dict.fromkeys(answer.verdict.mistakes or [CELL_FAILED])
        if answer.mark == mark
    ]
    mistakes = [
        CommonMistake(
            mistake_id,
            _advice(same),
            [each.learner for each in same],
            *_example(same, everybody),
        )
        for mistake_id, same in grouped(made, lambda each: each.id).items()
    ]
    ours, placement = EXERCISES.get(name), course_exercises().get(name)
    title = ours.title if ours else one_line(commonest(each.title for each in verdicts)) or name
    teach_again = ours.teach_again if ours else commonest(each.teach_again for each in verdicts)
    return Tally(
        name=name,
        lesson=lesson,
        title=str(title),
        section=translation(f"## {placement.section}").removeprefix("## ") if placement else "",
        teach_again=str(teach_again),
        marks=Counter(answer.mark for _, answer in answers),
        inherited=sum(bool(each.inherited_from) for each in verdicts),
        mistakes=sorted(mistakes, key=lambda mistake: -len(mistake.learners)),
    )


def _advice(same: list[_Made]) -> str:
    """An older verdict has only the English, which the catalogue may no longer know."""
    in_parts = (
        advice_in(each.answer.verdict.advice_parts.get(each.id), each.learner.aliases)
        for each in same
    )
    whole = (without_names(each.english, each.learner.aliases) for each in same)
    return commonest(in_parts) or translation(commonest(whole))


def _example(same: list[_Made], everybody: set[str]) -> tuple[str, str]:
    """The plainest code that makes a mistake, and what it gave. It must show nobody's name."""

    def rank(made: _Made) -> tuple[int, ...]:
        verdict = made.answer.verdict
        return len(verdict.mistakes), not verdict.evidence_parts, len(made.answer.code)

    for _, _, learner, answer in sorted(same, key=rank):
        example = example_of(answer)
        text = "\n".join(example)
        # Only a classmate's whole name counts, or one Max would hide every `max` in the class.
        if not shows_a_name(text, learner.aliases) and not any(name in text for name in everybody):
            return example
    return "", ""
