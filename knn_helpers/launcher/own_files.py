"""Keep a learner's own files within reach of notebooks that move to a new folder."""

import re
import shutil
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ..lesson_files.folders import upgrade_number
from ..support.safe_writing import shared_mode
from .saved_lessons import read


@dataclass
class OwnFiles:
    copied: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)
    unreadable: list[OSError] = field(default_factory=list)


def copy_own_files(old: Path, new: Path, lessons: set[Path]) -> OwnFiles:
    """Copy every file as it is, and each folder that a notebook or a script names."""
    skip = {*lessons, old / "__pycache__", *filter(upgrade_number, old.iterdir())}
    everything = sorted(old.glob("[!.]*"))
    code = "\n".join(map(code_in, everything))
    own = OwnFiles()
    for path in (path for path in everything if path not in skip):
        named = re.search(rf"""(["'(](\./)?|import |from ){re.escape(path.name)}(?!\w)""", code)
        if path.is_dir() and not named:
            own.left.append(path.name)
            continue
        target = new / path.name
        while target.exists():  # one of the course's notebooks has the name
            target = target.with_stem(f"{target.stem}_mine")
        own.unreadable += _copy(path, target)
        if target.exists():
            own.copied.append(target.name)
    return own


def _copy(source: Path, target: Path) -> list[OSError]:
    """Copy what can be read, and return the errors of the rest."""
    errors = []
    try:
        if source.is_symlink():  # A copy would escape the permissions of the folder it leads to.
            target.symlink_to(source.resolve(), source.is_dir())
            return []
        if source.is_dir():
            inside = list(source.iterdir())
            target.mkdir()
            errors = [error for each in inside for error in _copy(each, target / each.name)]
        elif source.is_file():
            shutil.copy2(source, target)
        else:
            return []  # A pipe or a socket holds nothing.
    except PermissionError as error:
        return [error]
    target.chmod(shared_mode(target.parent, source))
    return errors


def code_in(path: Path) -> str:
    with suppress(OSError):  # Copying the file will name it.
        if path.suffix == ".ipynb":
            return "\n".join(cell.source for cell in read(path).cells)
        if path.suffix == ".py":
            return path.read_text("utf-8", "replace")
    return ""


def paths_upwards(code: str) -> list[str]:
    """Each text in quotes or a link that may be a path, such as "../birds.csv"."""
    texts = re.findall(r"""["'(](\.\.(?:[/\\](?! )[^"'\n]{0,200}?)?)["')]""", code)
    return list(dict.fromkeys(texts))
