"""Build the notebooks from notebooks/text, the answer key from the exercises, and the catalogues.

python -m tools.refresh [NAME ...]      NAME picks notebooks, such as 02 or project
"""

import difflib
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from knn_helpers.editions.pages import answer_key

from .environments import ROOT
from .lesson_text import EditAtRisk, as_text, edited_form, fill_exercises, read_text, stamp
from .translations.upkeep import update_catalogues

NOTEBOOKS = ROOT / "notebooks"
ANSWER_KEY = ROOT / "docs" / "answer-key.md"
WIDGET = "application/vnd.jupyter.widget-view+json"


def build(built: Path) -> None:
    """Bring a notebook and its text into step, and say how its outputs changed."""
    text = built.parent / "text" / f"{built.stem}.md"
    before = nbformat.read(built, as_version=4) if built.exists() else nbformat.v4.new_notebook()
    if edited_form(text, built) == built:
        text.write_text(as_text(before), encoding="utf-8", newline="\n")
        print(f"{built.name} was edited, so its cells were copied to text/{text.name}")
    notebook = read_text(text)
    text.write_text(as_text(notebook), encoding="utf-8", newline="\n")  # keeps new cells' ids
    stamp(execute(fill_exercises(notebook)))
    if built.exists() and nbformat.read(built, as_version=4) != before:
        raise EditAtRisk(f"{built.name} was saved while it was being built. Run this again.")
    nbformat.write(notebook, built)
    print(f"Built {built.name}")
    old, new = ("\n".join(map(printed, each.cells)).splitlines() for each in (before, notebook))
    for line in difflib.unified_diff(list(filter(None, old)), list(filter(None, new)), n=0):
        if not line.startswith(("@@", "---", "+++")):
            print(f"  {line}")


def printed(cell: NotebookNode) -> str:
    """A cell's outputs as plain text."""
    outputs = cell.get("outputs", [])
    return "\n".join(output.get("text") or output.data.get("text/plain", "") for output in outputs)


def execute(notebook: NotebookNode) -> NotebookNode:
    """Run every cell, and keep only what is the same on every run."""
    client = NotebookClient(
        notebook, timeout=120, store_widget_state=False, record_timing=False, coalesce_streams=True
    )
    with TemporaryDirectory() as folder:
        # show_progress counts the exercises in the notebook's file, and the built one is still old.
        saved = Path(folder) / "building.ipynb"
        nbformat.write(notebook, saved)
        settings = {"KNN_NO_PROGRESS": "1", "JPY_SESSION_NAME": str(saved)}
        client.execute(env={**os.environ, **settings}, cwd=NOTEBOOKS)
    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info.pop("version", None)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # The widget dies with its kernel. Without it, every viewer shows the still picture.
            output.get("data", {}).pop(WIDGET, None)
    return notebook


def main(wanted: list[str]) -> None:
    names = sorted(
        {path.stem for path in [*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("text/*.md")]}
    )
    chosen = [name for name in names if not wanted or any(part in name for part in wanted)]
    if not chosen:
        sys.exit(f"No notebook matches {wanted}. Choose from {names}.")
    try:
        for name in chosen:
            build(NOTEBOOKS / f"{name}.ipynb")
    except EditAtRisk as risk:
        sys.exit(str(risk))
    ANSWER_KEY.write_text(answer_key(), encoding="utf-8", newline="\n")
    update_catalogues()


if __name__ == "__main__":
    main(sys.argv[1:])
