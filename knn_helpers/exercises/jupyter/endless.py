"""While a cell seems to be in an endless loop, say how to get out."""

import contextvars
import sys
import threading
import time
import traceback
import uuid
from pathlib import Path

from ..checker.feedback import Help
from .showing import shell

PATIENCE_IN_EXERCISE, PATIENCE_ELSEWHERE = 3.0, 15.0  # seconds of work
WAY_OUT = Help(
    "This cell is still running, and may be in an endless loop. "
    "To get out, press the stop button ■ above the lesson. Nothing that you typed is lost."
)
# During Run All, the cell that is running is seldom the one on the screen.
# The script runs before its output is on the page, and cells that come into view change size.
_COME_INTO_VIEW = (
    "for (const wait of [100, 600, 1200])"
    " setTimeout(() => element.scrollIntoView({block: 'center'}), wait)"
)
_EXERCISES = Path(__file__).parents[1]


class Watch:
    """Looks at the running cell from another thread, until it is stopped."""

    def __init__(self, in_exercise: bool) -> None:
        self._patience = PATIENCE_IN_EXERCISE if in_exercise else PATIENCE_ELSEWHERE
        self._cell_thread = threading.get_ident()
        self._stopped = threading.Event()
        self._notices: list[str] = []
        # The context tells Jupyter which cell an output belongs to.
        context = contextvars.copy_context()
        self._thread = threading.Thread(target=context.run, args=[self._watch], daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join()
        for notice in self._notices:
            place = {"display_id": notice}
            shell().display_pub.publish({"text/plain": ""}, transient=place, update=True)

    def _watch(self) -> None:
        clock, processor = time.monotonic(), time.process_time()
        while not self._stopped.wait(0.25):
            # On a busy computer a short cell takes long too, so waiting counts for less.
            work = max(time.process_time() - processor, (time.monotonic() - clock) / 5)
            if work >= self._patience and not self._package_is_working():
                self._notify({"text/plain": str(WAY_OUT), "text/html": WAY_OUT._repr_html_()})
                self._notify({"text/plain": "", "application/javascript": _COME_INTO_VIEW})
                return

    def _notify(self, forms: dict[str, str]) -> None:
        self._notices.append(uuid.uuid4().hex)
        shell().display_pub.publish(forms, transient={"display_id": self._notices[-1]})

    def _package_is_working(self) -> bool:
        """Its long jobs do end, and show their own progress."""
        stack = traceback.walk_stack(sys._current_frames()[self._cell_thread])
        files = (Path(frame.f_code.co_filename) for frame, _ in stack)
        return any(
            _EXERCISES.parent in file.parents and _EXERCISES not in file.parents for file in files
        )
