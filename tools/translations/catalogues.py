"""Bring a language's .po files into step with the English."""

import difflib
from collections import defaultdict
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po

from knn_helpers.support.language import LANGUAGES, catalogue, catalogue_folder

from ..environments import ROOT
from .extraction import Entry
from .marks import English

IN_CODE = "In a code cell: add no straight quote, backslash or line break."
_NO_DATE = datetime(2000, 1, 1, tzinfo=UTC)  # a real one would change every file at each update


def begun_languages() -> list[str]:
    return [language for language in LANGUAGES if catalogue_folder(language).is_dir()]


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """Babel gives a plural's forms as a tuple, and any other text bare."""
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(part: Catalog, path: Path) -> None:
    for message in part:
        message.flags &= {"fuzzy"}  # Babel takes "20% of" for a format
    content = BytesIO()
    write_po(content, part, width=0, include_lineno=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.getvalue())
    catalogue.cache_clear()


def update(language: str, entries: list[Entry]) -> None:
    """Where the English was edited, its old translation stays as a draft, and is not shown."""
    folder = catalogue_folder(language)
    old_files = sorted(folder.glob("*.po"))
    old = {
        forms(message.id): message
        for path in old_files
        for message in read(path)
        if message.id and any(forms(message.string))
    }
    current = {entry.english for entry in entries}
    unused = {english: message for english, message in old.items() if english not in current}
    parts: defaultdict[str, Catalog] = defaultdict(lambda: _empty_part(folder.name))
    for entry in entries:
        known = old.get(entry.english)
        source = known or _most_like(entry.english, unused)
        parts[entry.part].add(
            entry.english if len(entry.english) > 1 else entry.english[0],
            source.string if source else None,
            locations=[(entry.file.relative_to(ROOT).as_posix(), 0)],
            flags=["fuzzy"] if source and (source.fuzzy or not known) else [],
            auto_comments=list(filter(None, [entry.cell, IN_CODE if entry.is_in_code else ""])),
            user_comments=source.user_comments if source else [],
        )
    for name, part in parts.items():
        write(part, folder / f"{name}.po")
    for path in old_files:
        if path.stem not in parts:
            path.unlink()


def untranslated(language: str, entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.english not in catalogue(language)]


def _most_like(english: English, unused: dict[English, Message]) -> Message | None:
    by_text = {old[0]: message for old, message in unused.items() if len(old) == len(english)}
    closest = difflib.get_close_matches(english[0], by_text, n=1)
    return by_text[closest[0]] if closest else None


def _empty_part(locale: str) -> Catalog:
    return Catalog(
        locale,
        header_comment="# See docs/translating.md.",
        project="knn-helpers",
        version="",
        creation_date=_NO_DATE,
        revision_date=_NO_DATE,
        msgid_bugs_address=" ",
        last_translator=" ",
        language_team=" ",
        fuzzy=False,
    )
