"""Put the lessons in a learner's folder without ever touching a file that is there."""

import json
import os
import sys
import uuid
from itertools import count
from pathlib import Path


def copy_if_missing(source: Path, target: Path) -> bool:
    """Make the target appear whole or not at all. False if its name is already taken."""
    if os.path.lexists(target):
        return False
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("xb") as file:
            file.write(source.read_bytes())
            file.flush()
            os.fsync(file.fileno())
        _publish(draft, target)
    except FileExistsError:
        return False
    finally:
        draft.unlink(missing_ok=True)
    return True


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
            fcntl.flock(folder, fcntl.LOCK_EX)
            if os.path.lexists(target):
                raise FileExistsError(target) from None
            draft.rename(target)
        finally:
            os.close(folder)


def same_cells(lesson: Path, copy: Path) -> bool:
    """Whether the copy still reads like the lesson. Running and saving it changes nothing."""
    try:
        return _cell_texts(lesson) == _cell_texts(copy)
    except (OSError, ValueError, LookupError, TypeError):
        return False  # Not a readable notebook, but still the learner's file.


def _cell_texts(notebook: Path) -> list[str]:
    texts = ("".join(cell["source"]) for cell in json.loads(notebook.read_bytes())["cells"])
    return [text for text in texts if text]  # Running the last cell adds an empty one.


def fresh_copy(lesson: Path, folder: Path) -> Path:
    """An unchanged copy of the lesson under a spare name, made only if there is none yet."""
    copies = (folder / f"{lesson.stem}_fresh{number}.ipynb" for number in count(1))
    return next(
        copy for copy in copies if copy_if_missing(lesson, copy) or same_cells(lesson, copy)
    )
