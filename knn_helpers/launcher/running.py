"""One running course for each folder: a second start finds the first."""

import hashlib
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_runtime_dir
from jupyter_server.serverapp import list_running_servers

from ..support.language import tr
from ..support.lock import try_lock


@contextmanager
def running_course(home: Path) -> Iterator[dict[str, Any] | None]:
    """Jupyter's record of the server that has this folder. If None, the folder is ours for now."""
    runtime = Path(jupyter_runtime_dir())
    runtime.mkdir(mode=0o700, parents=True, exist_ok=True)
    name = hashlib.sha256(os.fsencode(home.resolve())).hexdigest()[:16]
    pid_file = runtime / f"knn-{name}.pid"
    with pid_file.with_suffix(".lock").open("ab") as lock:
        tries = 0
        while not try_lock(lock):
            if server := _server_of(pid_file):
                yield server
                return
            if (tries := tries + 1) == 10:
                print(tr("The course is starting or stopping in another window. Waiting for it."))
            time.sleep(0.2)
        pid_file.write_text(str(os.getpid()))
        yield None


def _server_of(pid_file: Path) -> dict[str, Any] | None:
    with suppress(FileNotFoundError):
        process = pid_file.read_text()
        return next((each for each in list_running_servers() if str(each["pid"]) == process), None)
    return None
