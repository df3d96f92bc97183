"""What the commands share: printing any folder's name, and one line when it cannot be written."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    """Make the folder. If it cannot be written, now or inside the block, exit and say why."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="surrogateescape", line_buffering=True)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not os.access(folder, os.W_OK):
            raise PermissionError(errno.EACCES, "Permission denied")
        yield
    except OSError as error:
        cause = "that name is taken by a file" if error.errno == errno.EEXIST else error.strerror
        sys.exit(f"Cannot write to the folder {folder}: {cause}. Choose another folder.")
