import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from knn_helpers.exercises.checker.listener import Listener
from knn_helpers.exercises.jupyter.hooks import follow_cells, runs


@pytest.fixture
def shell(tmp_path, monkeypatch):
    """A real IPython in this process, which has run a lesson's imports."""
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "lesson.ipynb"))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # IPython replaces it
    monkeypatch.setattr(Listener, "current", Listener.current)
    settings = Config({"HistoryManager": {"enabled": False}})
    shell = InteractiveShell.instance(config=settings, ipython_dir=str(tmp_path / "ipython"))
    runs.clear()
    follow_cells()
    shell.run_cell("import numpy as np, knn_helpers as knn\nfrom knn_helpers.exercises import *")
    yield shell
    InteractiveShell.clear_instance()
