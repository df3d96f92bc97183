"""Keep a learner's own files within reach of notebooks that move to a new folder."""

import re
import shutil
from pathlib import Path

from ..lesson_files.blank import as_bytes
from .workbooks import read, upgrade_number

TABLES = {".csv", ".tsv", ".txt", ".data", ".arff", ".xlsx", ".xls", ".ods", ".json"}
CODE = {".py", ".ipynb"}


def copy_own_files(
    old: Path, new: Path, typed: str, skip: set[Path]
) -> tuple[list[str], list[str]]:
    """Copy tables, code, and whatever else that or the lessons name. What came, and what not."""
    skip = {*skip, old / "__pycache__", *filter(upgrade_number, old.iterdir())}
    own = [path for path in sorted(old.glob("[!.]*")) if path not in skip and path.exists()]
    code_of = {path: _code_in(path) for path in own}
    all_code = "\n".join([typed, *code_of.values()])
    copied, left = [], []
    for path, code in code_of.items():
        if path.suffix.lower() not in TABLES | CODE and not _is_named(path, all_code):
            left.append(path.name)
            continue
        target = new / path.name
        while target.exists():  # one of the course's notebooks has the name
            target = target.with_stem(f"{target.stem}_mine")
        if path.is_dir():
            shutil.copytree(path, target, ignore_dangling_symlinks=True)
        elif new.parent == old and one_folder_deeper(code, old) != code:
            target.write_bytes(_with_longer_paths(path))
            shutil.copymode(path, target)
        else:
            shutil.copy2(path, target)
        copied.append(target.name)
    return copied, left


def _code_in(path: Path) -> str:
    if path.suffix == ".ipynb":
        return "\n".join(cell.source for cell in read(path).cells)
    return path.read_text("utf-8", "replace") if path.suffix == ".py" and path.is_file() else ""


def _is_named(path: Path, typed: str) -> bool:
    """Whether a path in quotes or in a link starts with it, or it is imported."""
    return bool(re.search(rf"""(["'(](\./)?|import |from ){re.escape(path.stem)}(?!\w)""", typed))


def _with_longer_paths(path: Path) -> bytes:
    """A notebook or script as it must be one folder deeper."""
    if path.suffix == ".ipynb":
        notebook = read(path)
        for cell in notebook.cells:
            cell.source = one_folder_deeper(cell.source, path.parent)
        return as_bytes(notebook)
    code = path.read_bytes().decode(errors="surrogateescape")
    return one_folder_deeper(code, path.parent).encode(errors="surrogateescape")


def one_folder_deeper(code: str, old: Path) -> str:
    """Mend paths such as "../birds.csv", which would stop one folder short."""

    def mended(path: re.Match[str]) -> str:
        return f"../{path[0]}" if (old / path[0]).parent.is_dir() else path[0]

    return re.sub(r"""(?<=["'(])\.\.[/\\][^"')\n]{0,200}""", mended, code)
