"""A lock that dies with its process. course.py runs this file too, before anything is installed."""

import sys
from typing import IO


def try_lock(file: IO[bytes]) -> bool:
    """Lock the file until it is closed. False if another process has it locked."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        pass  # Some network shares have no locks, and that must not keep anyone out.
    return True
