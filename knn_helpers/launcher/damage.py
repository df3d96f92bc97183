"""Find the notebooks that cannot be opened, and put their last good version in sight."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from ..support.safe_writing import shared_mode, write_if_missing
from .saved_lessons import Damaged, checkpoint_of, notebooks_in, read


class Backup(NamedTuple):
    backup: Path
    saved: datetime
    copy: str  # the name of its visible copy


def damage_in(folder: Path) -> Iterator[tuple[Path, OSError | Damaged, Backup | None]]:
    for path in notebooks_in(folder):
        try:
            read(path)
        except OSError as error:
            yield path, error, None
        except Damaged as error:
            yield path, error, _bring_out_backup(path)


def _bring_out_backup(path: Path) -> Backup | None:
    # Jupyter keeps the first of these while it saves, so it is left if a save was cut off.
    for backup in path.with_name(f".~{path.name}"), checkpoint_of(path):
        with suppress(Damaged, OSError):
            read(backup)
            saved = datetime.fromtimestamp(backup.stat().st_mtime)
            # The backups are hidden, and JupyterLab deletes a checkpoint with its notebook.
            copy = path.with_stem(f"{path.stem}_checkpoint_{saved:%Y-%m-%d_%H%M%S}")
            write_if_missing(backup.read_bytes(), copy, shared_mode(path.parent, path, backup))
            return Backup(backup.relative_to(path.parent), saved, copy.name)
    return None
