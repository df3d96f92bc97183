"""Run a notebook's cells in this process, for their explorers and for what they show."""

import ast
import io
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from nbformat import NotebookNode
from nbformat.v4 import new_output
from traitlets.config import Config

from ..explorers.explorer import Explorer


class Runner(DisplayPublisher):
    """Runs cells one after another, and keeps the latest one's outputs as a notebook would."""

    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.outputs: list[NotebookNode] = []
        self._names: dict[str, Any] = {"__name__": "__main__"}
        self._printed = io.StringIO()

    def run(self, cell: NotebookNode) -> Explorer | None:
        """The explorer that the cell ends with, if it does. That is not among the outputs."""
        self.outputs = []
        with redirect_stdout(self._printed):
            last = self._last_value(cell)
            if last is not None and not isinstance(last, Explorer):
                display(last)
        self._keep_printed()
        return last if isinstance(last, Explorer) else None

    def publish(self, data: dict[str, Any], *_: Any, **__: Any) -> None:
        self._keep_printed()
        self.outputs.append(new_output("display_data", data))

    def _keep_printed(self) -> None:
        if text := self._printed.getvalue():
            self.outputs.append(new_output("stream", text=text))
            self._printed.seek(0)
            self._printed.truncate()

    def _last_value(self, cell: NotebookNode) -> Any:
        code = ast.parse(cell.source, cell.id)
        shown = None
        if code.body and isinstance(last := code.body[-1], ast.Expr):
            shown, code.body = ast.Expression(last.value), code.body[:-1]
        exec(compile(code, cell.id, "exec"), self._names)
        return eval(compile(shown, cell.id, "eval"), self._names) if shown else None


@contextmanager
def running() -> Iterator[Runner]:
    """IPython's `display` needs a shell. This one leaves no history, and is gone afterwards."""
    config = Config({"HistoryManager": {"enabled": False}})
    # Outside a notebook, pandas fits its tables to the terminal.
    with TemporaryDirectory() as folder, pd.option_context("display.max_columns", 20):
        shell = InteractiveShell.instance(config=config, ipython_dir=folder)
        shell.display_pub = runner = Runner()
        try:
            yield runner
        finally:
            shell.cleanup()
            InteractiveShell.clear_instance()
