"""Write the site into a folder, and replace only what an earlier run left there unchanged."""

import hashlib
import os
import re
from collections.abc import Iterable
from pathlib import Path

from ..support.errors import InputError
from ..support.language import tr
from ..support.safe_writing import draft_beside

RECORD = ".knn-handouts"  # a line for each file written: its SHA-256, and its name
_RECORD_LINES = re.compile(rb"([0-9a-f]{64}  .+\n)+")


def refuse_foreign_files(folder: Path, names: Iterable[str]) -> None:
    record = _read_record(folder)
    foreign = [
        name
        for name in names
        if os.path.lexists(path := folder / name)
        and not (_is_plain_file(path) and _line(name, path.read_bytes()) in record)
    ]
    if os.path.lexists(folder / RECORD) and not record:
        foreign.append(RECORD)
    if foreign:
        raise InputError(
            tr(
                "Nothing was written, because {folder} holds files that were changed, or that "
                "knn-handouts has no record of writing: {names}. If you do not need "
                "them (they may be handouts from an older version), delete them and run this "
                "again. Otherwise move them, or name another folder.",
                folder=folder,
                names=", ".join(foreign),
            )
        )


def write_files(folder: Path, files: dict[str, bytes]) -> None:
    refuse_foreign_files(folder, files)
    old = _read_record(folder)
    lines = {_line(name, content) for name, content in files.items()}
    # A file that this build lacks stays on record, so that a later one may replace it.
    lines |= {line for line in old if line[:-1].split(b"  ", 1)[1].decode() not in files}
    # Old and new are both on record meanwhile, so that an interrupted run can be repeated.
    _replace(folder / RECORD, b"".join(sorted(lines | old)))
    for name, content in files.items():
        _replace(folder / name, content)
    _replace(folder / RECORD, b"".join(sorted(lines)))


def _read_record(folder: Path) -> set[bytes]:
    path = folder / RECORD
    text = path.read_bytes() if _is_plain_file(path) else b""
    return set(text.splitlines(keepends=True)) if _RECORD_LINES.fullmatch(text) else set()


def _line(name: str, content: bytes) -> bytes:
    return f"{hashlib.sha256(content).hexdigest()}  {name}\n".encode()


def _is_plain_file(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()


def _replace(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = draft_beside(path)
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
