"""The lessons as a learner has them saved: where they are, and the state that each is in."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from ..editions import edition, language_of, origin_of_edition, shipped_edition
from ..lesson_files.cells import answered_exercise
from ..lesson_files.course import notebook_paths
from ..lesson_files.folders import upgrade_number
from ..lesson_files.origins import Origin, read_shipped


class Damaged(Exception):
    """The file is not a notebook that Jupyter could open."""


@dataclass
class SavedLesson:
    path: Path
    notebook: NotebookNode
    origin: Origin
    lesson: Path  # the shipped notebook, as it is today

    @property
    def language(self) -> str:
        return language_of(self.notebook)

    def is_outdated(self) -> bool:
        return self.origin != shipped_edition(self.lesson, self.language)

    def typed(self) -> list[NotebookNode]:
        return self.origin.typed_in(self.notebook.cells)

    def is_spare(self) -> bool:
        """Whether it is under another name than its lesson, as a fresh copy is."""
        return self.path.name != self.lesson.name

    def is_blank(self) -> bool:
        """Whether it reads like today's lesson. Running and saving it changes nothing."""
        return _texts(self.notebook) == _texts(self._todays())

    def has_lost_code(self) -> bool:
        """Whether one of today's code cells was removed, emptied or turned into text."""
        code = [c for c in self.notebook.cells if c.cell_type == "code" and c.source.strip()]
        marks = {cell.get("id") for cell in code} | {answered_exercise(cell) for cell in code}
        marks.discard(None)
        text = "\n".join(cell.source for cell in code)
        return any(
            marks.isdisjoint([cell.id, answered_exercise(cell)]) and cell.source.strip() not in text
            for cell in self._todays().cells
            if cell.cell_type == "code"
        )

    def _todays(self) -> NotebookNode:
        return edition(read_shipped(self.lesson), self.language)


def _texts(notebook: NotebookNode) -> list[tuple[str, str]]:
    # Running the last cell adds an empty one.
    return [(cell.cell_type, cell.source) for cell in notebook.cells if cell.source]


def read(path: Path) -> NotebookNode:
    content = path.read_bytes()
    try:
        notebook = nbformat.convert(nbformat.reader.reads(content.decode()), 4)
        for cell in notebook.cells:
            cell.source.strip(), answered_exercise(cell)
    except Exception as error:  # nbformat raises whatever a broken file happens to cause
        raise Damaged(path) from error
    return notebook


def read_saved_lesson(path: Path) -> SavedLesson | None:
    """The copy of a lesson that the file holds, under any name. None if it is something else."""
    lessons = {lesson.name: lesson for lesson in notebook_paths()}
    notebook = read(path)
    origin = origin_of_edition(notebook)
    if origin is None and path.name in lessons:
        by_name = shipped_edition(lessons[path.name], language_of(notebook))
        # A name alone proves nothing: a learner may have called their own work "project".
        if any(
            answered_exercise(cell) or cell.get("id") in by_name.cells for cell in notebook.cells
        ):
            origin = by_name
    if origin is None or origin.lesson not in lessons:
        return None
    return SavedLesson(path, notebook, origin, lessons[origin.lesson])


def notebooks_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*.ipynb"))


def saved_lessons_in(folder: Path) -> list[SavedLesson]:
    """Every copy that can be read."""
    copies = []
    for path in notebooks_in(folder):
        with suppress(Damaged, OSError):
            copies.append(read_saved_lesson(path))
    return [copy for copy in copies if copy]


def lesson_folders(home: Path) -> list[Path]:
    """The folder itself, and then its upgrades. The learner works in the last one."""
    upgrades = [
        folder
        for folder in home.glob("*")
        if upgrade_number(folder) and any((folder / n.name).exists() for n in notebook_paths())
    ]
    return [home, *sorted(upgrades, key=upgrade_number)]


def checkpoint_of(path: Path) -> Path:
    return path.parent / ".ipynb_checkpoints" / f"{path.stem}-checkpoint.ipynb"


def last_worked_on(copies: list[SavedLesson]) -> SavedLesson | None:
    """A copy that was only delivered is new too. JupyterLab makes a checkpoint on opening one."""
    used = [copy for copy in copies if checkpoint_of(copy.path).exists() or copy.typed()]
    return max(used, key=lambda copy: copy.path.stat().st_mtime, default=None)
