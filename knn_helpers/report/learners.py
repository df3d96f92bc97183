"""From files to learners. Whenever that takes a choice, the teacher is told of it."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePosixPath
from typing import TypeVar

from ..lesson_files.verdicts import NOT_TRIED, RIGHT
from .accounts import Owner, Owners
from .files import File
from .notebooks import DAMAGED, Answer, Notebook, one_line, read_notebook

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)
# What gets handed in instead of a notebook. Other loose files are likely to be the teacher's.
_STAND_INS = (".pdf", ".html", ".py", ".doc", ".docx", ".rar", ".7z", ".tar", ".gz", ".ipynb")


@dataclass
class Learner:
    name: str
    owners: list[Owner]
    notebooks: list[Notebook]

    @cached_property
    def answers(self) -> dict[str, Answer]:
        """An exercise that is in two of their lessons counts as its better try."""
        found = [pair for notebook in self.notebooks for pair in notebook.answers.items()]
        return dict(sorted(found, key=lambda p: (p[1].mark == RIGHT, p[1].mark != NOT_TRIED)))

    def mark(self, exercise: str) -> str:
        return self.answers[exercise].mark if exercise in self.answers else NOT_TRIED

    def with_mark(self, mark: str) -> list[str]:
        return [name for name, answer in self.answers.items() if answer.mark == mark]


@dataclass
class Class:
    learners: list[Learner] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # the teacher should look into these
    notes: list[str] = field(default_factory=list)


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


def gather(files: Iterable[File], top_name: str) -> Class:
    group = Class()
    notebooks, others = _read(files, group)
    owners = Owners(notebooks, top_name)
    for folder in owners.doubtful_groups():
        group.warnings.append(
            f"The folder {folder} has a lesson under several names, so each has its own row. "
            "If they are all one learner's, keep only one."
        )
    by_owner = grouped(notebooks, lambda notebook: owners.of(notebook.path))
    # A blank lesson that lies loose among the learners' work is the teacher's own copy.
    loose = [o for o, own in by_owner.items() if not o.key and all(n.is_unused for n in own)]
    for owner in loose if len(loose) < len(by_owner) else []:
        group.notes.append(f"Left out as blank and nobody's: {_paths(by_owner.pop(owner))}.")
    found = [each for owner, own in by_owner.items() for each in _learners_of(owner, own, group)]
    for learner in found:
        if owners.may_be_several(learner.notebooks):
            group.warnings.append(
                f"These files lie in different folders, and were all taken as {learner.name}'s: "
                f"{_paths(learner.notebooks)}. If they are not, put each learner's folder beside "
                "the others."
            )
    for namesakes in grouped(found, lambda learner: _spelling(learner.name)).values():
        group.learners += _told_apart(namesakes, group)
    group.learners.sort(key=lambda learner: _spelling(learner.name))
    for learner in group.learners:
        by_lesson = grouped(learner.notebooks, lambda notebook: notebook.lesson)
        learner.notebooks = [_choose(by_lesson[each], learner, group) for each in sorted(by_lesson)]
    for owner, (path, *_) in grouped(others, owners.of).items():
        is_somebodys = owner.has_folder or (owner.key and path.suffix.lower() in _STAND_INS)
        if is_somebodys and owner not in by_owner:
            group.warnings.append(f"No lesson came with {path}, so {owner.name} has no row.")
    group.warnings = [one_line(warning, 1000) for warning in group.warnings]
    return group


def _read(files: Iterable[File], group: Class) -> tuple[list[Notebook], list[PurePosixPath]]:
    """The notebooks that have exercises, and the paths of all the other files."""
    notebooks, others = [], []
    for file in files:
        if file.skipped:
            group.warnings.append(file.skipped.format(path=file.path))
        elif file.content is not None:
            try:
                notebooks.append(read_notebook(file.path, file.content))
            except DAMAGED:
                group.warnings.append(f"Skipped {file.path}: it is damaged, or not a notebook.")
        else:
            others.append(file.path)
    # A learner's clone of the course holds the notebooks that the course is tested with.
    tests = {path.with_name("tests") for path in others if path.name == "course.py"}
    notebooks = [each for each in notebooks if tests.isdisjoint(each.path.parents)]
    _place_unrun_answers(notebooks)
    for notebook in notebooks:
        if notebook.newer_format:
            group.warnings.append(
                f"{notebook.path} was checked by a newer version of the course, so its answers "
                "count as not run. Upgrade the course on this computer."
            )
    others += [notebook.path for notebook in notebooks if not notebook.answers]
    return [notebook for notebook in notebooks if notebook.answers], others


def _place_unrun_answers(notebooks: list[Notebook]) -> None:
    """A teacher's exercise is known only from the verdicts that somebody in the class has saved."""
    verdicts = (answer.verdict for notebook in notebooks for answer in notebook.answers.values())
    known = grouped((each for each in verdicts if each.lesson), lambda each: each.exercise)
    lessons = {name: Counter(each.lesson for each in seen) for name, seen in known.items()}
    for notebook in notebooks:
        own, placed = notebook.lesson, {}
        for name, answer in notebook.answers.items():
            if seen := lessons.get(name):
                lesson = answer.verdict.lesson or (own if own in seen else seen.most_common()[0][0])
                # Two of a teacher's notebooks may each have a "q1".
                name = name if len(seen) == 1 else f"{name} ({lesson})"
                verdict = replace(answer.verdict, exercise=name, lesson=lesson)
                placed[name] = replace(answer, verdict=verdict)
        notebook.answers = placed


def commonest(words: Iterable[str]) -> str:
    counts = Counter(filter(None, words))
    return max(counts, key=counts.__getitem__, default="")


def _learners_of(owner: Owner, notebooks: list[Notebook], group: Class) -> list[Learner]:
    """One learner, unless loose files, or copies of one lesson, carry different names."""
    named = [notebook for notebook in notebooks if notebook.name]
    by_name = grouped(named, lambda notebook: _spelling(notebook.name))
    copies = grouped(named, lambda notebook: (notebook.lesson, notebook.upgrades)).values()
    compared = copies if owner.has_folder else [named]
    if any(len({_spelling(each.name) for each in same}) > 1 for same in compared):
        group.warnings.append(
            f"These files lie together but carry different names, so each name has its own row: "
            f"{_paths(named)}."
        )
        unnamed = [each for each in notebooks if not each.name and not each.is_blank]
        learners = [Learner(own[0].name, [owner], own) for own in by_name.values()]
        return learners + [Learner(owner.name, [owner], unnamed)] * bool(unnamed)
    name = commonest(notebook.name for notebook in named) or owner.name
    if len(by_name) > 1:
        group.warnings.append(
            f"These files carry different names, and were all taken as {name}'s: {_paths(named)}."
        )
    return [Learner(name, [owner], notebooks)]


def _told_apart(namesakes: list[Learner], group: Class) -> list[Learner]:
    if len(namesakes) == 1:
        return namesakes
    name = namesakes[0].name
    owners = [owner for learner in namesakes for owner in learner.owners]
    notebooks = [notebook for learner in namesakes for notebook in learner.notebooks]
    worked = [{n.lesson for n in each.notebooks if not n.is_blank} for each in namesakes]
    folders = [owner.group for owner in owners if owner.has_folder]
    if sum(map(len, worked)) == len(set().union(*worked)) and len(folders) == len(set(folders)):
        group.notes.append(f"Taken as one learner's, by the name {name}: {_paths(notebooks)}.")
        return [Learner(name, owners, notebooks)]
    for learner in namesakes:
        learner.name = one_line(f"{learner.name} ({learner.notebooks[0].path})", 300)
    files = _paths(learner.notebooks[0] for learner in namesakes)
    group.warnings.append(
        f"The name {name} may stand for one learner or several, so each has its own row: {files}."
    )
    return namesakes


def _choose(copies: list[Notebook], learner: Learner, group: Class) -> Notebook:
    """Of one learner's copies of a lesson, the one to mark."""
    copies = [copy for copy in copies if not copy.is_blank] or copies[:1]
    chosen = max(
        reversed(copies),
        key=lambda copy: (
            copy.upgrades,
            len(copy.with_mark(RIGHT)),
            -len(copy.with_mark(NOT_TRIED)),
        ),
    )
    for other in copies:
        if other is chosen:
            continue
        if other.upgrades == chosen.upgrades:
            group.warnings.append(
                f"{learner.name} handed in a lesson twice. {chosen.path} has at least as many "
                f"right, so it was marked, and {other.path} was not."
            )
        elif other.with_mark(RIGHT) - chosen.with_mark(RIGHT):
            group.warnings.append(
                f"The upgraded {chosen.path} replaces {other.path}, but that older copy has right "
                "answers that the upgraded one lacks."
            )
        else:
            group.notes.append(f"The upgraded {chosen.path} replaces {other.path}.")
    return chosen


def _spelling(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _paths(notebooks: Iterable[Notebook]) -> str:
    return ", ".join(str(notebook.path) for notebook in notebooks)
