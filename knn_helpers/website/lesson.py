"""A notebook as the body of a page: its saved outputs, with explorers and exercises that work."""

import ast
import contextlib
import io
import re
from functools import cache
from pathlib import Path
from typing import Any

import nbformat
from nbconvert import HTMLExporter
from nbformat import NotebookNode

from ..exercises import EXERCISES
from ..explorers.explorer import Explorer
from ..lesson_files.cells import (
    JUPYTER_ONLY,
    JUPYTER_ONLY_COMMENTS,
    LEARNER_INPUT,
    MAY_FAIL,
    answered_exercise,
    tagged_exercise,
    tags,
)
from ..lesson_files.origins import read_shipped
from ..support import checks
from ..support.errors import InputError
from ..support.language import tr
from .answering import exercise_html
from .exploring import Exploring
from .markup import PARTS


def lesson_html(path: Path, download: str) -> tuple[str, str]:
    """The HTML, and the CSS that its explorers need. The code is run, to get those explorers."""
    notebook = read_shipped(path)
    notebook.cells = [cell for cell in notebook.cells if _belongs_on_a_page(cell)]
    exploring, names = Exploring(), {"__name__": "__main__"}
    with contextlib.chdir(path.parent), contextlib.redirect_stdout(io.StringIO()):
        for cell in notebook.cells:
            if cell.cell_type == "code":
                try:
                    _adapt(cell, names, exploring, download)
                except Exception as error:
                    raise InputError(
                        tr(
                            "The cell {cell} of {file} cannot go on the website "
                            "({kind}: {error}). Mend it, or tag it jupyter-only.",
                            cell=cell.id,
                            file=path.name,
                            kind=type(error).__name__,
                            error=error,
                        )
                    ) from error
    resources = {"cells_that_ask": [c.id for c in notebook.cells if LEARNER_INPUT in tags(c)]}
    return _exporter().from_notebook_node(notebook, resources)[0], exploring.css


@cache
def _exporter() -> HTMLExporter:
    assert PARTS.loader
    template, *_ = PARTS.loader.get_source(PARTS, "cells.html")
    return HTMLExporter(raw_template=template, template_name="base", exclude_anchor_links=True)


def _belongs_on_a_page(cell: NotebookNode) -> bool:
    """An exercise's prompt does not: it is set together with its answer."""
    is_prompt = cell.cell_type == "markdown" and tagged_exercise(cell)
    return JUPYTER_ONLY not in tags(cell) and not is_prompt and bool(cell.source.strip())


def _adapt(cell: NotebookNode, names: dict[str, Any], exploring: Exploring, download: str) -> None:
    settings = cell.metadata.get("site", {})
    for setting in settings:
        checks.check_choice("site", setting, ["offer", "paper", "answer_from"])
    if exercise := answered_exercise(cell):
        control = exploring.named(settings["answer_from"]) if "answer_from" in settings else None
        markup = exercise_html(EXERCISES[exercise], control, cell.id, download)
        cell.update(nbformat.v4.new_raw_cell(markup, id=cell.id))
        del cell["outputs"], cell["execution_count"]
        return
    if MAY_FAIL not in tags(cell) and isinstance(last := _run(cell, names), Explorer):
        page = nbformat.v4.new_output("display_data", {"text/html": exploring.html(last, settings)})
        cell.outputs = [*(out for out in cell.outputs if out.output_type == "stream"), page]
    if JUPYTER_ONLY_COMMENTS in tags(cell):
        cell.source = re.sub(r"  # .*", "", cell.source)


def _run(cell: NotebookNode, names: dict[str, Any]) -> Any:
    """The value of the cell's last line, which a notebook would show."""
    code = ast.parse(cell.source, cell.id)
    shown = None
    if code.body and isinstance(last := code.body[-1], ast.Expr):
        shown, code.body = ast.Expression(last.value), code.body[:-1]
    exec(compile(code, cell.id, "exec"), names)
    return eval(compile(shown, cell.id, "eval"), names) if shown else None
