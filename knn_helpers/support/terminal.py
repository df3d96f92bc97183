"""What the commands share: printing any folder's name, and one line when it cannot be written."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    """Make the folder. If it cannot be written, now or inside the block, exit and say why."""
    for stream in (sys.stdout, sys.stderr):
        # On Windows, colorama wraps a redirected stream in an object that passes calls on.
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="surrogateescape", line_buffering=True)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not os.access(folder, os.W_OK):
            raise PermissionError(errno.EACCES, "Permission denied")
        yield
    except OSError as error:
        if error.errno == errno.EEXIST:
            sys.exit(f"Cannot write to {folder}: that name is taken by a file. Choose another one.")
        if error.filename and os.path.isfile(error.filename):  # noqa: PTH113 (it may not raise)
            sys.exit(f"Cannot use the file {error.filename}: {error.strerror}.")
        sys.exit(f"Cannot write to the folder {folder}: {error.strerror}. Choose another folder.")
