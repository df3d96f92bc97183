"""Every file that was handed in, from a folder or a zip. Nothing is unpacked to disk."""

import io
import os
import struct
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from ..support.errors import InputError
from ..support.language import tr
from .notices import Caution, Notice

MB = 1_000_000
NOTEBOOK_LIMIT = 25 * MB
ZIP_LIMIT = 2000 * MB  # for the notebooks and zips in it, unpacked
INNER_ZIP_LIMIT = 200 * MB  # a learner's own zip, packed or unpacked
_NOTEBOOK_ENDINGS = (".ipynb", ".ipynb.json", ".ipynb.txt")  # browsers add the last two
_NOT_WORK = {"__MACOSX", "__pycache__", "site-packages", "node_modules"}
_UNREADABLE = (OSError, ValueError, RuntimeError, zipfile.BadZipFile)
_UTF8_NAME = 0x800  # a flag of a zip's entry
_UNICODE_PATH = 0x7075  # one of its extra fields


@dataclass
class File:
    path: PurePosixPath  # within the submissions; a learner's zip counts as a folder
    content: bytes | None = None  # of a notebook only


@dataclass
class _Entry:
    name: str
    size: int
    read: Callable[[], bytes]


def files_in(submissions: Path) -> Iterator[File | Notice]:
    """Each file, or else the reason that it was skipped."""
    try:
        if submissions.is_dir():
            yield from _in_folder(submissions)
        elif submissions.name.lower().endswith(_NOTEBOOK_ENDINGS):
            entry = _Entry(submissions.name, submissions.stat().st_size, submissions.read_bytes)
            yield from _opened(entry, PurePosixPath())
        else:
            yield from _in_zip(submissions, PurePosixPath(), ZIP_LIMIT)
    except FileNotFoundError:
        raise InputError(tr("There is no folder or zip called {path}.", path=submissions)) from None
    except _TooLarge:
        raise InputError(
            tr(
                "{path} unpacks to over {megabytes} MB of notebooks. Unzip it yourself, "
                "and give the folder.",
                path=submissions,
                megabytes=ZIP_LIMIT // MB,
            )
        ) from None
    except _UNREADABLE:
        raise InputError(
            tr("{path} is not a folder or a zip that can be read.", path=submissions)
        ) from None


class _TooLarge(Exception):
    pass


def _is_work(name: str) -> bool:
    hidden = name.startswith(".") and name != ".."
    return not hidden and name not in _NOT_WORK


def _limit_for(name: str) -> int:
    """How large a file of this kind may be. It is 0 for the kinds that are never opened."""
    if name.lower().endswith(_NOTEBOOK_ENDINGS):
        return 0 if name.endswith("-checkpoint.ipynb") else NOTEBOOK_LIMIT
    return INNER_ZIP_LIMIT if name.lower().endswith(".zip") else 0


def _in_folder(top: Path) -> Iterator[File | Notice]:
    paths: list[Path] = []
    shut: list[OSError] = []
    for folder, folders, names in os.walk(top, onerror=shut.append):
        folders[:] = sorted(filter(_is_work, folders))
        paths += [Path(folder, name) for name in sorted(names) if _is_work(name)]
        paths += filter(os.path.islink, (Path(folder, name) for name in folders))
    for error in shut:
        path = PurePosixPath(Path(error.filename).relative_to(top).as_posix())
        yield Notice(Caution.NO_PERMISSION, [path])
    names = _decoded([file.relative_to(top).as_posix() for file in paths])
    for file, name in zip(paths, names):
        if os.path.isdir(file) or _limit_for(name) and os.path.islink(file):  # noqa: PTH112, PTH114
            yield Notice(Caution.LINK, [PurePosixPath(name)])
        elif os.path.isfile(file):  # noqa: PTH113  # unlike Path's, it never raises
            yield from _opened(_Entry(name, file.stat().st_size, file.read_bytes), PurePosixPath())


def _in_zip(source: Path | IO[bytes], place: PurePosixPath, limit: int) -> Iterator[File | Notice]:
    with zipfile.ZipFile(source) as archive:
        members = sorted(archive.infolist(), key=lambda member: member.filename)
        entries = [
            _Entry(name, member.file_size, partial(_unpack, archive, member))
            for member, name in zip(members, _decoded(list(map(_name_in_zip, members))))
            if not name.endswith("/") and all(map(_is_work, PurePosixPath(name).parts))
        ]
        if sum(entry.size for entry in entries if entry.size <= _limit_for(entry.name)) > limit:
            raise _TooLarge
        for entry in entries:
            yield from _opened(entry, place)


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(member) as packed:
            return packed.read(member.file_size)
    except Exception as error:  # each method of compression has errors of its own
        raise zipfile.BadZipFile from error


def _name_in_zip(member: zipfile.ZipInfo) -> str:
    """As a folder would give it: bytes that are not UTF-8 are kept, for `_decoded`."""
    if member.flag_bits & _UTF8_NAME:
        return member.orig_filename
    name, extra = member.orig_filename.encode("cp437"), member.extra
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        field, extra = extra[4 : 4 + size], extra[4 + size :]
        # Its version and checksum show that the entry has not been renamed since.
        if kind == _UNICODE_PATH and field[:5] == struct.pack("<BL", 1, zlib.crc32(name)):
            name = field[5:] or name
    return name.decode("utf-8", "surrogateescape")


def _decoded(names: list[str]) -> list[str]:
    """Windows zips names in the computer's own encoding, and does not say which that was."""
    raw = {name: name.encode("utf-8", "surrogateescape") for name in names}
    odd = {name: data for name, data in raw.items() if data.decode("utf-8", "replace") != name}
    if odd:
        import chardet

        guess = chardet.detect(b"\n".join(odd.values()), encoding_era=chardet.EncodingEra.ALL)
        encoding = guess["encoding"] or "cp437"
        names = [odd[name].decode(encoding, "replace") if name in odd else name for name in names]
    return [name.replace("\\", "/").lstrip("/") for name in names]


def _opened(entry: _Entry, place: PurePosixPath) -> Iterator[File | Notice]:
    path, limit = place / entry.name, _limit_for(entry.name)
    too_large = Notice(Caution.TOO_LARGE, [path], megabytes=limit // MB)
    try:
        if not limit:
            yield File(path)
        elif entry.size > limit:
            yield too_large
        elif path.suffix.lower() != ".zip":
            yield File(path, entry.read())
        elif place.parts:
            yield Notice(Caution.NESTED_ZIP, [path])
        else:
            yield from _in_zip(io.BytesIO(entry.read()), path, limit)
    except _TooLarge:
        yield too_large
    except _UNREADABLE:
        yield Notice(Caution.UNREADABLE, [path])
