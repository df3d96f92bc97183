"""From files to learners. Whenever that takes a choice, the teacher gets a notice of it."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from pathlib import PurePosixPath

from ..lesson_files.marks import Answer, counted
from ..lesson_files.verdicts import NOT_TRIED, RIGHT
from .accounts import account_in
from .files import File
from .grouping import commonest, grouped
from .notebooks import READING_ERRORS, Notebook, one_line, place_answers, read_notebook
from .notices import Caution, Notice, Remark
from .paths import distinctive_parts, is_a_name, names_agree, naming_parts, spelling
from .rows import Layout

# What gets handed in instead of a notebook. Other loose files are likely to be the teacher's.
_STAND_INS = (".pdf", ".html", ".py", ".doc", ".docx", ".rar", ".7z", ".tar", ".gz", ".ipynb")


@dataclass
class Learner:
    name: str
    aliases: set[str]  # every name that their files and paths give them
    copies: list[Notebook]

    @cached_property
    def marked(self) -> list[Notebook]:
        """One copy of each lesson: a worked one, the latest upgrade, the most right answers."""

        def rank(copy: Notebook) -> tuple[int, ...]:
            right, not_tried = len(copy.with_mark(RIGHT)), len(copy.with_mark(NOT_TRIED))
            return not copy.is_unanswered, copy.upgrades, right, -not_tried

        lessons = grouped(self.copies, lambda copy: copy.lesson)
        return [max(reversed(lessons[lesson]), key=rank) for lesson in sorted(lessons)]

    @cached_property
    def answers(self) -> dict[str, Answer]:
        return counted(answer for notebook in self.marked for answer in notebook.answers.values())

    def mark(self, exercise: str) -> str:
        return self.answers[exercise].mark if exercise in self.answers else NOT_TRIED

    def with_mark(self, mark: str) -> list[str]:
        return [name for name, answer in self.answers.items() if answer.mark == mark]


@dataclass
class Class:
    learners: list[Learner] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)

    def worded(self, kind: type[Caution | Remark]) -> list[str]:
        notices = (each for each in self.notices if isinstance(each.kind, kind) and each.files)
        return [one_line(str(notice), None) for notice in notices]


def gather(files: Iterable[File | Notice], top_name: str) -> Class:
    notebooks, others, notices = _read(files)
    layout = Layout(notebooks, top_name)
    rows = layout.rows()
    rows = [row for row in rows if not _is_teachers_copy(row, layout)] or rows
    learners = [_learner(row, layout) for row in rows]
    notices += _near_misses(learners, layout)
    for namesakes in grouped(learners, lambda learner: spelling(learner.name)).values():
        for learner in namesakes if len(namesakes) > 1 else []:
            learner.name = one_line(f"{learner.name} ({learner.marked[0].path})", None)
    learners.sort(key=lambda learner: spelling(learner.name))
    marked = [notebook for learner in learners for notebook in learner.marked]
    file_names = Counter(notebook.path.name for notebook in marked)
    for learner in learners:
        notices += [*_doubts_about(learner, layout, file_names), *_copies_passed_over(learner)]
    unmarked = set(notebooks).difference(marked)
    notices += [
        *_without_a_lesson(others, marked, layout),
        Notice(Remark.UNNAMED, _paths(each for each in marked if not each.name)),
        Notice(Remark.BLANK, _paths(each for each in unmarked if each.is_unanswered)),
        Notice(Remark.NO_EXERCISES, [path for path in others if path.suffix.lower() in _STAND_INS]),
    ]
    return Class(learners, notices)


def _read(
    files: Iterable[File | Notice],
) -> tuple[list[Notebook], list[PurePosixPath], list[Notice]]:
    """The notebooks that have exercises, the paths of the other files, and what was skipped."""
    notebooks, others, notices = [], [], []
    for file in files:
        if isinstance(file, Notice):
            notices.append(file)
        elif file.content is None:
            others.append(file.path)
        else:
            try:
                notebooks.append(read_notebook(file.path, file.content))
            except READING_ERRORS:
                notices.append(Notice(Caution.NOT_A_NOTEBOOK, [file.path]))
    # A learner's clone of the course holds the package, and the notebooks that test it.
    clones = [path for path in others if path.name == "course.py"]
    ours = {path.with_name(name) for path in clones for name in ("tests", "tools", "knn_helpers")}
    notebooks = [each for each in notebooks if ours.isdisjoint(each.path.parents)]
    others = [path for path in others if ours.isdisjoint(path.parents)]
    place_answers(notebooks)
    notices += [Notice(Caution.NEWER_VERDICTS, [n.path]) for n in notebooks if n.newer_format]
    others += [notebook.path for notebook in notebooks if not notebook.answers]
    return [notebook for notebook in notebooks if notebook.answers], others, notices


def _is_teachers_copy(row: list[Notebook], layout: Layout) -> bool:
    """Blank lessons that lie loose among other people's work are the teacher's own copies."""
    return all(
        each.is_unanswered and not each.name and not layout.place(each.path).own for each in row
    )


def _learner(row: list[Notebook], layout: Layout) -> Learner:
    typed, labels = [notebook.name for notebook in row], list(map(layout.label, row))
    return Learner(commonest(typed) or one_line(commonest(labels), 300), {*typed, *labels}, row)


def _near_misses(learners: list[Learner], layout: Layout) -> Iterator[Notice]:
    """Rows that have one name, one account, or what looks like one learner's folder."""
    marked = [(learner, notebook) for learner in learners for notebook in learner.marked]
    places = {notebook: layout.place(notebook.path) for _, notebook in marked}
    holding_homes = {place.shared for place in places.values() if place.is_folder}

    def whereabouts(notebook: Notebook) -> Hashable:
        place = places[notebook]
        is_beside_homes = place.shared and place.shared[:-1] in holding_homes
        is_unsure = is_beside_homes or not is_a_name(place.own)
        return layout.accounts.get(notebook) or (place.shared if is_unsure else notebook)

    groups = [
        *grouped(marked, lambda pair: spelling(pair[0].name)).values(),
        *grouped(marked, lambda pair: whereabouts(pair[1])).values(),
    ]
    several = [group for group in groups if len({id(learner) for learner, _ in group}) > 1]
    for files in dict.fromkeys(_paths(notebook for _, notebook in group) for group in several):
        yield Notice(Caution.KEPT_APART, files)


def _doubts_about(learner: Learner, layout: Layout, file_names: Counter[str]) -> Iterator[Notice]:
    worked = [notebook for notebook in learner.marked if not notebook.is_unanswered]
    loose = [notebook for notebook in worked if notebook not in layout.accounts]
    if any(not names_agree(a.name, b.name) for a, b in combinations(worked, 2)):
        yield Notice(Caution.DIFFERENT_NAMES, _paths(worked), learner.name)
    elif len({layout.place(notebook.path) for notebook in loose}) > 1:
        yield Notice(Remark.JOINED_BY_NAME, _paths(worked), learner.name)
    elif not all(notebook.name for notebook in loose):
        # A file name that others use too is the lesson's, and says nothing of the learner.
        paths = (n.path.parent if file_names[n.path.name] > 1 else n.path for n in loose)
        names = (" ".join(naming_parts(path)) for path in paths)
        if not all(names_agree(*pair) for pair in combinations(names, 2)):
            yield Notice(Caution.MAY_BE_SEVERAL, _paths(loose), learner.name)


def _copies_passed_over(learner: Learner) -> Iterator[Notice]:
    marked = {notebook.lesson: notebook for notebook in learner.marked}
    for copy in learner.copies:
        chosen = marked[copy.lesson]
        if copy is chosen or copy.is_unanswered:
            continue
        kind: Caution | Remark = Remark.UPGRADED
        if copy.upgrades == chosen.upgrades:
            kind = Caution.HANDED_IN_TWICE
        elif copy.with_mark(RIGHT) - chosen.with_mark(RIGHT):
            kind = Caution.UPGRADE_LOST_MARKS
        yield Notice(kind, [copy.path], learner.name, chosen.path)


def _without_a_lesson(
    others: list[PurePosixPath], marked: list[Notebook], layout: Layout
) -> Iterator[Notice]:
    """One notice for each account, folder or name that has files but no row."""
    with_rows = {account_in(each.path) or layout.place(each.path) for each in marked}
    for source, files in grouped(others, lambda p: account_in(p) or layout.place(p)).items():
        stand_ins = [p for p in files if p.suffix.lower() in _STAND_INS and distinctive_parts(p)]
        is_somebodys = stand_ins or account_in(files[0]) or layout.place(files[0]).is_folder
        if is_somebodys and source not in with_rows:
            yield Notice(Caution.NO_LESSON, (stand_ins or files)[:1])


def _paths(notebooks: Iterable[Notebook]) -> tuple[PurePosixPath, ...]:
    return tuple(sorted(notebook.path for notebook in notebooks))
