"""Whose file is this? Read it from the path, as Canvas, Moodle, a hub or a teacher lays it out."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

from ...support.files import notebook_paths
from .notebooks import Notebook, one_line

Parts = tuple[str, ...]
_FROM_A_PLATFORM = [
    re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_"),  # Moodle
    re.compile(r"(?P<name>[^_]+)_(?:(?i:late)_)?(?P<id>\d+)_\d{3,}_.*\.\w+$"),  # Canvas
]
_ENDING = re.compile(r"(?i)(\.ipynb)?\.(ipynb|json|txt|zip|pdf|html|py|docx?)$")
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
    def __init__(self, notebooks: Iterable[Notebook], top_name: str) -> None:
        self._top_name = top_name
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
            if (alone and many) or (not own_lessons and (alone or many)):
                self._groups.add(folder)

    def doubtful_groups(self) -> list[str]:
        """Folders taken to hold several learners, although a folder beside them holds one."""
        homes = {folder[:-1] for folder in self._folders - self._groups}
        return sorted(
            "/".join(folder) for folder in self._groups if folder and folder[:-1] in homes
        )

    def of(self, path: PurePosixPath) -> Owner:
        for depth, part in enumerate(path.parts):
            for layout in _FROM_A_PLATFORM:
                if found := layout.match(part):
                    key = f"{found['name']}_{found['id']}"
                    return Owner(one_line(found["name"]), path.parts[:depth], key, True)
        parts = _telling_parts(path)
        depth = max(n for n in range(len(parts) + 1) if parts[:n] in self._groups)
        if depth == len(parts):
            name = parts[-1] if parts else self._top_name
            return Owner(one_line(name), parts, "", False)
        name = _COPY_NUMBER.sub("", parts[depth]).strip(" _-") or _ENDING.sub("", path.name)
        has_folder = depth < len(_telling_parts(path.parent))
        return Owner(one_line(name), parts[:depth], parts[depth], has_folder)


def _telling_parts(path: PurePosixPath) -> Parts:
    """The path without the words that the course itself puts in it."""
    parts = (_COURSE_WORDS.sub("", _ENDING.sub("", part)).strip(" _-.") for part in path.parts)
    return tuple(filter(None, parts))
