"""Put the lessons in a learner's folder without ever touching a file that is there."""

import os
import sys
import tempfile
import uuid
from contextlib import suppress
from functools import partial
from pathlib import Path


def draft_beside(target: Path) -> Path:
    """A hidden name to write under, so that a kill leaves nothing half-made in sight."""
    return target.with_name(f".{uuid.uuid4().hex}.part")


def write_if_missing(content: bytes, target: Path, mode: int = 0o666) -> bool:
    """Make the target appear whole or not at all. False if its name is already taken."""
    if os.path.lexists(target):
        return False
    draft = draft_beside(target)
    try:
        with open(draft, "xb", opener=partial(os.open, mode=mode)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _publish(draft, target)
    except FileExistsError:
        return False
    finally:
        draft.unlink(missing_ok=True)
    return True


def shared_mode(folder: Path, *sources: Path) -> int:
    """The permissions for a new file in the folder that let in nobody whom a source keeps out."""
    mode = 0o777
    for source in sources:
        status = source.stat()
        mode &= status.st_mode
        if status.st_gid != _group_of_new_files(folder):
            mode &= 0o707 | (status.st_mode & 0o007) << 3  # Another group gets what everyone gets.
    return mode


def _group_of_new_files(folder: Path) -> int:
    with tempfile.TemporaryFile(dir=folder) as probe:
        return os.fstat(probe.fileno()).st_gid


def _publish(draft: Path, target: Path) -> None:
    """Give the draft its name in one step, or raise FileExistsError."""
    if sys.platform == "win32":
        draft.rename(target)  # Only on Windows does renaming refuse to replace.
        return
    try:
        os.link(draft, target)
    except OSError:
        import fcntl

        # USB sticks have no hard links. There we take turns, under a lock that dies with us.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            with suppress(OSError):  # A macOS network share has no locks either.
                fcntl.flock(folder, fcntl.LOCK_EX)
            if os.path.lexists(target):
                raise FileExistsError(target) from None
            draft.rename(target)
        finally:
            os.close(folder)
