"""What the commands share: --language, and one line when a folder cannot be written."""

import argparse
import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .language import LANGUAGES, language_code, tr
from .language_choice import CHOICE_FILE, remembered_language, split_language, stored_choice
from .safe_writing import draft_beside


def read_language(arguments: list[str] | None) -> tuple[str | None, list[str]]:
    """The code that --language gives, if any, and the other arguments."""
    _print_any_text()
    name, others = split_language(sys.argv[1:] if arguments is None else arguments)
    try:
        return None if name is None else language_code(name), others
    except ValueError as error:
        sys.exit(str(error))


def describe_language_option(parser: argparse.ArgumentParser) -> None:
    codes = ", ".join(LANGUAGES)
    effect = tr("one of {codes}. FOLDER remembers it", codes=codes)
    parser.add_argument("--language", metavar="CODE", help=effect)


def remember_language(folder: Path, language: str) -> None:
    if remembered_language([folder], LANGUAGES) != language:
        draft = draft_beside(folder / CHOICE_FILE)
        draft.write_bytes(stored_choice(language))
        draft.replace(folder / CHOICE_FILE)


def _print_any_text() -> None:
    for stream in (sys.stdout, sys.stderr):
        # On Windows, colorama wraps a redirected stream in an object that passes calls on.
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="surrogateescape", line_buffering=True)


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    """Make the folder. If it cannot be written, now or inside the block, exit and say why."""
    _print_any_text()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not os.access(folder, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        yield
    except OSError as error:
        if error.errno == errno.EEXIST:
            sys.exit(
                tr(
                    "Cannot write to {folder}: that name is taken by a file. Choose another one.",
                    folder=folder,
                )
            )
        if error.filename and os.path.isfile(error.filename):  # noqa: PTH113 (it may not raise)
            sys.exit(
                tr(
                    "Cannot use the file {file}: {cause}.",
                    file=error.filename,
                    cause=error.strerror,
                )
            )
        sys.exit(
            tr(
                "Cannot write to the folder {folder}: {cause}. Choose another folder.",
                folder=folder,
                cause=error.strerror,
            )
        )
