"""Which notebooks share a row. Two rows for a learner are a nuisance; one for two is a wrong mark.

Every notebook starts in a row of its own. A clue, such as an account, a folder or a Name line,
then joins the rows that it fits, but only if every two of their notebooks `may_share` one.
"""

import os
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from itertools import chain, combinations
from pathlib import PurePosixPath

from ..lesson_files.folders import original_of
from .accounts import accounts_of
from .grouping import grouped
from .notebooks import Notebook
from .paths import (
    Parts,
    distinctive_parts,
    is_a_name,
    launchers_folder,
    names_agree,
    naming_parts,
    spelling,
)


@dataclass(frozen=True)
class PathLevel:
    """A path, as far as the first part below the folders that several learners share."""

    shared: Parts
    own: str  # empty for a lesson that lies in the shared folder under its own name
    is_folder: bool


class Layout:
    """How a class's notebooks lie, and the rows that follow from that."""

    def __init__(self, notebooks: list[Notebook], top_name: str) -> None:
        self._notebooks, self._top_name = notebooks, top_name
        self.accounts = accounts_of(notebooks)
        inside: dict[Parts, list[Notebook]] = {}
        for notebook in notebooks:
            for folder in _beginnings(distinctive_parts(notebook.path.parent)):
                inside.setdefault(folder, []).append(notebook)
        self._shared = {folder for folder, own in inside.items() if self._are_several(own)}
        loose = grouped(notebooks, lambda notebook: distinctive_parts(notebook.path.parent))
        self._piles = {folder for folder, own in loose.items() if not self._fit(own)}
        # The folder that holds everybody is no sign that they are one learner.
        folders = [distinctive_parts(n.path.parent) for n in notebooks if not _is_handout(n)]
        self._shared.update(_beginnings(tuple(os.path.commonprefix(folders))))
        self._places = {notebook: self.place(notebook.path) for notebook in notebooks}

    def may_share(self, first: Notebook, second: Notebook) -> bool:
        """The rule."""
        account, other_account = self.accounts.get(first), self.accounts.get(second)
        if account and other_account and not account.may_be(other_account):
            return False
        one_account = account is not None and account == other_account
        one_name = names_agree(first.name, second.name)
        if first.lesson != second.lesson:
            # Canvas's form is too easily met by chance to overrule two Name lines.
            return one_name or (one_account and not self.accounts[first].upload)
        is_copy = first.path != second.path and original_of(first.path) == original_of(second.path)
        is_spare = _is_spare(first, second) or _is_spare(second, first)
        return one_name and (one_account or is_copy or is_spare)

    def rows(self) -> list[list[Notebook]]:
        rows: dict[Notebook, tuple[Notebook, ...]] = {
            notebook: (notebook,) for notebook in self._notebooks
        }
        clues: list[Callable[[Notebook], Hashable]] = [  # the surest first
            self.accounts.get,
            lambda notebook: original_of(notebook.path),
            self._folder_or_file,
            lambda notebook: spelling(notebook.name),
            lambda notebook: spelling(self._name_in_path(notebook)),
            lambda notebook: spelling(notebook.name or self._name_in_path(notebook)),
        ]
        for clue in clues:
            for key, alike in grouped(self._notebooks, clue).items():
                joined = tuple(chain.from_iterable(dict.fromkeys(rows[each] for each in alike)))
                if key and self._fit(joined) and not self._in_two_learners_folders(joined):
                    rows |= dict.fromkeys(joined, joined)
        return [sorted(row, key=lambda each: each.path) for row in dict.fromkeys(rows.values())]

    def place(self, path: PurePosixPath) -> PathLevel:
        parts, folder = distinctive_parts(path), distinctive_parts(path.parent)
        shared = max(self._shared.intersection(_beginnings(folder)), key=len)
        own = parts[len(shared)] if parts != shared else ""
        return PathLevel(shared, own, is_folder=folder != shared)

    def label(self, notebook: Notebook) -> str:
        """What to call a learner who gave no name."""
        place = self._places[notebook]
        last_folder = place.shared[-1] if place.shared else self._top_name
        return self._name_in_path(notebook) or (str(notebook.path) if place.own else last_folder)

    def _fit(self, notebooks: Iterable[Notebook]) -> bool:
        return all(self.may_share(*pair) for pair in combinations(notebooks, 2))

    def _are_several(self, notebooks: list[Notebook]) -> bool:
        homes = filter(None, (launchers_folder(notebook.path) for notebook in notebooks))
        return len(set(map(naming_parts, homes))) > 1 or not self._fit(notebooks)

    def _name_in_path(self, notebook: Notebook) -> str:
        if account := self.accounts.get(notebook):
            return account.name
        own = self._places[notebook].own
        return own if is_a_name(own) else ""

    def _folder_or_file(self, notebook: Notebook) -> Hashable:
        place = self._places[notebook]
        if notebook in self.accounts:
            return None
        if place.own or place.shared not in self._piles:
            return place
        # In a pile of downloads, `01_movies` and `02_dating` are only whichever came first.
        learner = launchers_folder(notebook.path) or spelling(notebook.name)
        return learner and (place, learner)

    def _in_two_learners_folders(self, notebooks: Iterable[Notebook]) -> bool:
        """Folders side by side tell namesakes apart, as accounts do."""
        places = (self._places[each] for each in notebooks if each not in self.accounts)
        folders = {(place.shared, place.own) for place in places if place.is_folder}
        return len(folders) > len(dict(folders))


def _is_handout(notebook: Notebook) -> bool:
    """A blank lesson at the very top, under its own name, is the teacher's copy."""
    return notebook.is_unanswered and not notebook.name and not distinctive_parts(notebook.path)


def _is_spare(copy: Notebook, other: Notebook) -> bool:
    """A blank copy is somebody else's only if its path names somebody else."""
    return copy.is_unanswered and naming_parts(copy.path) in _beginnings(naming_parts(other.path))


def _beginnings(parts: Parts) -> list[Parts]:
    return [parts[:length] for length in range(len(parts) + 1)]
