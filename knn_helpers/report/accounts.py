"""Whose file is this? Read it from the path, as Canvas, Moodle, a hub or a teacher lays it out."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import PurePosixPath

from ..lesson_files.course import notebook_paths
from .notebooks import Notebook, one_line

Parts = tuple[str, ...]
_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_")
_CANVAS = re.compile(r"(?P<name>[^_]+)_(?:(?i:late)_)?(?P<id>\d+)_\d{3,}_.*\.\w+$")
_ENDING = re.compile(r"(?i)(-checkpoint)?(\.ipynb)?\.(ipynb|json|txt|zip|pdf|html|py|docx?)$")
_SHIPPED = "|".join(re.escape(path.stem) for path in notebook_paths())
_COURSE_WORDS = re.compile(
    rf"(?i)(?<![a-z0-9])({_SHIPPED}|lesson[ _-]?\d|my-lessons|upgrade-\d+)(_fresh\d+)?(?![a-z0-9])"
)
_COPY_NUMBER = re.compile(r"(?i)\s*\(\d+\)$|[ -]copy ?\d*$")
_SMALLEST_GROUP = 3  # two copies of a lesson in a folder are more often one learner's two tries


@dataclass(frozen=True)
class Owner:
    name: str
    group: Parts  # the folder that they share with other learners
    key: str  # tells them from those others
    has_folder: bool  # or an account: then nothing beside it is theirs


class Owners:
    def __init__(self, notebooks: list[Notebook], top_name: str) -> None:
        self._top_name = top_name
        self._platforms = [_MOODLE, _CANVAS] if _may_be_from_canvas(notebooks) else [_MOODLE]
        worked_in = {_telling_parts(each.path) for each in notebooks if not each.is_unused}
        inside: dict[Parts, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        self._folders: set[Parts] = set()
        for notebook in notebooks:
            above = _telling_parts(notebook.path.parent)
            self._folders.update(above[:depth] for depth in range(1, len(above) + 1))
            parts = _telling_parts(notebook.path)
            for depth, part in enumerate([*parts, ""]):
                inside[parts[:depth]][notebook.lesson].add(part)
        self._groups: set[Parts] = {()}
        for folder in sorted(inside, key=len)[1:]:
            if folder not in self._folders or folder[:-1] not in self._groups:
                continue
            within = inside[folder].values()
            many = any(len(parts - {""}) >= _SMALLEST_GROUP for parts in within)
            # A lesson under its own name lies in a learner's folder, or is the teacher's copy.
            own_lessons = any("" in parts for parts in within)
            alone = all(parts <= {"", folder[-1]} for parts in inside[folder[:-1]].values())
            if (many and (alone or folder not in worked_in)) or (alone and not own_lessons):
                self._groups.add(folder)

    def doubtful_groups(self) -> list[str]:
        """Folders taken to hold several learners, although a folder beside them holds one."""
        homes = {folder[:-1] for folder in self._folders - self._groups}
        return sorted(
            "/".join(folder) for folder in self._groups if folder and folder[:-1] in homes
        )

    def may_be_several(self, own: list[Notebook]) -> bool:
        """Whether one owner's work lies in folders side by side, with no Name line to say whose."""
        worked = [each for each in own if not each.is_blank and not self._account(each.path)]
        folders = {_telling_parts(each.path.parent) for each in worked}
        deepest = max(folders, key=len, default=())
        side_by_side = any(folder != deepest[: len(folder)] for folder in folders)
        return side_by_side and not all(each.name for each in worked)

    def _account(self, path: PurePosixPath) -> Owner | None:
        for depth, part in enumerate(path.parts):
            for platform in self._platforms:
                if found := platform.match(part):
                    # Canvas gives a learner the same id in every assignment. Moodle does not.
                    group = () if platform is _CANVAS else path.parts[:depth]
                    key = f"{found['name']}_{found['id']}"
                    return Owner(one_line(found["name"]), group, key, True)
        return None

    def of(self, path: PurePosixPath) -> Owner:
        if account := self._account(path):
            return account
        parts = _telling_parts(path)
        depth = max(n for n in range(len(parts) + 1) if parts[:n] in self._groups)
        if depth == len(parts):
            name = parts[-1] if parts else self._top_name
            return Owner(one_line(name), parts, "", False)
        name = _COPY_NUMBER.sub("", parts[depth]).strip(" _-") or _ENDING.sub("", path.name)
        has_folder = depth < len(_telling_parts(path.parent))
        return Owner(one_line(name), parts[:depth], parts[depth], has_folder)


def _may_be_from_canvas(notebooks: list[Notebook]) -> bool:
    """Not if names such as hw_1_20230001_Ann.ipynb would give a whole class one account."""
    found = [(_CANVAS.match(each.path.name), each.lesson) for each in notebooks]
    copies = Counter((match["name"], match["id"], lesson) for match, lesson in found if match)
    return len({name for name, _, _ in copies}) != 1 or max(copies.values()) < _SMALLEST_GROUP


def _telling_parts(path: PurePosixPath) -> Parts:
    """The path without the words that the course itself puts in it."""
    parts = (_COURSE_WORDS.sub("", _ENDING.sub("", part)).strip(" _-.") for part in path.parts)
    return tuple(filter(None, parts))
