"""Every English text that needs a translation, and the part of the catalogue that holds it."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from knn_helpers.editions import with_passages
from knn_helpers.editions.pages import PAGES
from knn_helpers.editions.passages import in_markdown
from knn_helpers.lesson_files.course import lesson_number, notebook_paths
from knn_helpers.lesson_files.origins import read_shipped

from ..environments import ROOT
from .marks import English, marked_in, source_files

SOURCES = [ROOT / "knn_helpers", ROOT / "course.py"]
PART_OF_ROOM = {
    "exercises": "exercises",
    "tables": "tables",
    "findings": "tables",
    "study.py": "tables",
}


class Entry(NamedTuple):
    english: English
    part: str
    file: Path
    cell: str = ""  # its id
    is_in_code: bool = False


def entries() -> list[Entry]:
    """In reading order. A text that stands in several places belongs to the first."""
    first: dict[English, Entry] = {}
    for entry in [*_in_notebooks(), *_in_package(), *_in_pages()]:
        first.setdefault(entry.english, entry)
    return list(first.values())


def _in_notebooks() -> Iterator[Entry]:
    for path in notebook_paths():
        part = "project" if lesson_number(path) is None else f"lesson_{lesson_number(path)}"
        for cell in read_shipped(path).cells:
            for english in _passages(with_passages, cell):
                yield Entry(english, part, path, cell.id, cell.cell_type == "code")


def _in_package() -> Iterator[Entry]:
    for file in (file for source in SOURCES for file in source_files(source)):
        room = file.relative_to(ROOT).parts[:2][-1]
        for english in marked_in(file):
            yield Entry(english, PART_OF_ROOM.get(room, "package"), file)


def _in_pages() -> Iterator[Entry]:
    for page in PAGES:
        for english in _passages(in_markdown, page.read_text(encoding="utf-8")):
            yield Entry(english, "guide", page)


def _passages(walk: Callable[..., str], text: object) -> list[English]:
    passages: list[English] = []

    def keep(passage: str) -> str:
        passages.append((passage,))
        return passage

    walk(text, keep)
    return passages
