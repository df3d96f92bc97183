"""Keep a learner's own files within reach of notebooks that move to a new folder."""

import re
import shutil
from pathlib import Path

from nbformat import NotebookNode

from .copies import upgrade_number

TABLES = {".csv", ".tsv", ".txt", ".data", ".arff", ".xlsx", ".xls", ".ods", ".json"}
CODE = {".py", ".ipynb"}


def copy_own_files(old: Path, new: Path, typed: str, skip: set[Path]) -> list[str]:
    """Copy tables, code, and whatever else the learner's cells name. Return the names."""
    wanted = [
        path
        for path in sorted(old.glob("[!.]*"))
        if path not in skip and path.exists() and not upgrade_number(path)
        if path.suffix.lower() in TABLES | CODE or _is_named(path, typed)
    ]
    for path in wanted:
        if path.is_dir():
            shutil.copytree(path, new / path.name, ignore_dangling_symlinks=True)
        else:
            shutil.copy2(path, new / path.name)
    return [path.name for path in wanted]


def _is_named(path: Path, typed: str) -> bool:
    """Whether a path in quotes or in a link starts with it, or it is imported."""
    return bool(re.search(rf"""(["'(](\./)?|import |from ){re.escape(path.stem)}(?!\w)""", typed))


def one_folder_deeper(cell: NotebookNode, old: Path) -> None:
    """Mend paths such as "../birds.csv", which would stop one folder short."""

    def mended(path: re.Match[str]) -> str:
        return f"../{path[0]}" if (old / path[0]).parent.is_dir() else path[0]

    cell.source = re.sub(r"""(?<=["'(])\.\.[/\\][^"')\n]{0,200}""", mended, cell.source)
