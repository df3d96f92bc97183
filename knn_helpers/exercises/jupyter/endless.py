"""While a check seems to be in an endless loop, say how to get out."""

import contextvars
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ...support.language import Message
from ..checker.feedback import Help

PATIENCE = 3.0  # seconds of work
WAY_OUT = Message(
    "This check is still running, and may be in an endless loop. "
    "To get out, press the stop button ■ above the lesson. Nothing that you typed is lost."
)


@contextmanager
def offering_a_way_out(shell: Any) -> Iterator[None]:
    ended, place = threading.Event(), {"display_id": uuid.uuid4().hex}

    def watch() -> None:
        clock, processor = time.monotonic(), time.process_time()
        # On a busy computer a short check takes long too, so waiting counts for less.
        while max(time.process_time() - processor, (time.monotonic() - clock) / 5) < PATIENCE:
            if ended.wait(0.25):
                return
        box = Help(WAY_OUT)
        forms = {"text/plain": str(box), "text/html": box._repr_html_()}
        shell.display_pub.publish(forms, transient=place)
        ended.wait()
        shell.display_pub.publish({"text/plain": ""}, transient=place, update=True)

    # The context tells Jupyter which cell an output belongs to.
    watcher = threading.Thread(target=contextvars.copy_context().run, args=[watch], daemon=True)
    watcher.start()
    try:
        yield
    finally:
        ended.set()
        watcher.join()
