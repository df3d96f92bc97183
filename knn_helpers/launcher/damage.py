"""Name the notebooks that cannot be opened, and put their last good version in sight."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from ..lesson_files.course import notebook_paths
from ..support.safe_writing import write_if_missing
from .workbooks import Damaged, checkpoint_of, notebooks_in, read


def report_damage(folder: Path) -> list[Path]:
    """Say what is wrong with each notebook that cannot be read, and return them."""
    unreadable = []
    for path in notebooks_in(folder):
        try:
            read(path)
            continue
        except OSError as error:
            print(f"  {path.name} cannot be read: {error.strerror}.")
        except Damaged:
            print(f"  {path.name} is damaged, and is kept as it is. {_way_back(path)}")
        unreadable.append(path)
    return unreadable


def _way_back(path: Path) -> str:
    # Jupyter keeps the first of these while it saves, so it is left if a save was cut off.
    for backup in path.with_name(f".~{path.name}"), checkpoint_of(path):
        with suppress(Damaged, OSError):
            read(backup)
            saved = datetime.fromtimestamp(backup.stat().st_mtime)
            # The backups are hidden, and JupyterLab deletes a checkpoint with its notebook.
            visible = path.with_stem(f"{path.stem}_checkpoint_{saved:%Y-%m-%d_%H%M%S}")
            write_if_missing(backup.read_bytes(), visible)
            return (
                f"Its checkpoint, {backup.relative_to(path.parent)}, was saved on "
                f"{saved:%Y-%m-%d at %H:%M}. A copy of that is beside it: {visible.name}. To go on "
                f"from there, move the damaged file away, and rename that copy to {path.name}."
            )
    if path.name not in [lesson.name for lesson in notebook_paths()]:
        return "It has no checkpoint. Move it out of this folder."
    return "It has no checkpoint. To begin it again, move it away and start the course again."
