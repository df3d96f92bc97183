"""A notebook as the body of a page: its outputs, with explorers and exercises that work."""

import contextlib
import re
from functools import cache
from pathlib import Path

import nbformat
from nbconvert import HTMLExporter
from nbformat import NotebookNode

from ..editions import edition, without_language_line
from ..exercises import EXERCISES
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
from ..support.language import ENGLISH, current_language, speaking, tr
from .answering import exercise_html
from .exploring import Exploring
from .markup import PARTS
from .running import Runner, running


def lesson_html(path: Path, download: str) -> tuple[str, str]:
    """The HTML, and the CSS that its explorers need. The code is run, to get those explorers."""
    english = read_shipped(path)
    notebook = edition(english, current_language())
    for cell, original in zip(notebook.cells, english.cells):
        if cell.cell_type == "code":
            cell.update(source=without_language_line(cell.source), outputs=original.outputs)
    notebook.cells = [cell for cell in notebook.cells if _belongs_on_a_page(cell)]
    exploring = Exploring()
    # A notebook may set a language of its own, which must not outlast it.
    with contextlib.chdir(path.parent), speaking(current_language()), running() as runner:
        for cell in notebook.cells:
            if cell.cell_type == "code":
                try:
                    _adapt(cell, runner, exploring, download)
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


def _adapt(cell: NotebookNode, runner: Runner, exploring: Exploring, download: str) -> None:
    settings = cell.metadata.get("site", {})
    for setting in settings:
        checks.check_choice("site", setting, ["offer", "paper", "answer_from"])
    if exercise := answered_exercise(cell):
        control = exploring.named(settings["answer_from"]) if "answer_from" in settings else None
        markup = exercise_html(EXERCISES[exercise], control, cell.id, download)
        cell.update(nbformat.v4.new_raw_cell(markup, id=cell.id))
        del cell["outputs"], cell["execution_count"]
        return
    if MAY_FAIL not in tags(cell):
        explorer = runner.run(cell)
        # The saved outputs are English. They stay if a kernel showed more, as with pyplot.
        is_whole = explorer or len(_rich(runner.outputs)) >= len(_rich(cell.outputs))
        if current_language() != ENGLISH and is_whole:
            cell.outputs = runner.outputs
        if explorer:
            forms = {"text/html": exploring.html(explorer, settings)}
            printed = [out for out in cell.outputs if out.output_type == "stream"]
            cell.outputs = [*printed, nbformat.v4.new_output("display_data", forms)]
    if JUPYTER_ONLY_COMMENTS in tags(cell):
        cell.source = re.sub(r"  # .*", "", cell.source)


def _rich(outputs: list[NotebookNode]) -> list[NotebookNode]:
    return [output for output in outputs if output.output_type != "stream"]
