"""Show people's own words in a notebook as typed, and show progress on long work."""

import html
import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from .language import Message

Step = TypeVar("Step")  # not translated: code
# Stored outputs must not depend on how busy the machine was, so builds and nbval set this.
PATIENCE_SECONDS = float("inf") if os.environ.get("KNN_NO_PROGRESS") else 2.0


def say(sentence: str) -> None:
    """Print it, even on a terminal that cannot show all of its characters."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(str(sentence).encode(encoding, "backslashreplace").decode(encoding))


def escape(text: str) -> str:
    """Text as HTML that shows exactly that text."""
    return hide_dollars(html.escape(str(text)))


def hide_dollars(markup: str) -> str:
    """Jupyter reads $...$ as mathematics, unless a tag stands between the two signs."""
    return markup.replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


class Progress:
    """Once some work has taken a while, keeps one line saying how far it is. Use it in `with`."""

    def __init__(self, doing: str) -> None:
        self.doing, self.due, self.shown = doing, time.monotonic() + PATIENCE_SECONDS, False

    def show(self, share: float) -> None:
        if time.monotonic() >= self.due:
            print(f"\r{self.doing}: {share:.0%}".ljust(40), end="", flush=True)
            self.due, self.shown = time.monotonic() + 0.25, True

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if self.shown and error is GeneratorExit:  # a loop was left early, and we cannot tell why
            print()
        elif self.shown:
            ending = Message("{doing}: stopped") if error else Message("{doing}: done")
            print(f"\r{ending.format(doing=self.doing)}".ljust(40))


@contextmanager
def without_progress() -> Iterator[None]:
    """For work whose printed text is kept, such as a page that is being built."""
    global PATIENCE_SECONDS
    before, PATIENCE_SECONDS = PATIENCE_SECONDS, float("inf")
    try:
        yield
    finally:
        PATIENCE_SECONDS = before


def with_progress(steps: Sequence[Step], doing: str) -> Iterator[Step]:
    """Go through the steps, and show the progress if that takes a while."""
    with Progress(doing) as progress:
        for done, step in enumerate(steps):
            if done:
                progress.show(done / len(steps))
            yield step
