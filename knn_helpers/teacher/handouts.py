"""The knn-handouts command: the lessons as HTML pages that need no kernel and no network."""

import argparse
from pathlib import Path

import nbformat
from nbconvert import HTMLExporter

from ..support.files import lesson_paths
from ..support.terminal import writing_to

# Each emptied block would fetch a script from the internet. The last gives pictures their alt text.
OFFLINE_TEMPLATE = """
{%- extends "lab/index.html.j2" -%}
{%- block html_head_js -%}{%- endblock -%}
{%- block jupyter_widgets -%}{%- endblock -%}
{%- block html_head_js_mathjax -%}{%- endblock -%}
{%- block html_head_js_mermaidjs -%}{%- endblock -%}
{%- block data_png scoped -%}
{%- set description = output.data.get("text/plain", "") | e | string -%}
{{ super() | replace('<img ', '<img alt="' ~ description ~ '" ') }}
{%- endblock -%}
"""


def handout(lesson: Path) -> str:
    """The lesson with its saved outputs, as one page. An explorer becomes its picture."""
    notebook = nbformat.read(lesson, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [
                output for output in cell.outputs if not output.get("metadata", {}).get("live_only")
            ]
        else:
            for other in lesson_paths():
                cell.source = cell.source.replace(f"]({other.name}", f"]({other.stem}.html")
    exporter = HTMLExporter(raw_template=OFFLINE_TEMPLATE)
    page, _ = exporter.from_notebook_node(notebook, {"metadata": {"name": lesson.stem}})
    return page


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="knn-handouts", description="Export the lessons as HTML pages that work offline."
    )
    parser.add_argument(
        "folder", nargs="?", default="handouts", metavar="FOLDER", help="default: handouts"
    )
    folder = Path(parser.parse_args(arguments).folder).expanduser().absolute()
    pages = {folder / f"{lesson.stem}.html": handout(lesson) for lesson in lesson_paths()}
    with writing_to(folder):
        for path, page in pages.items():
            path.write_text(page, encoding="utf-8")
            print(f"Wrote {path}")


if __name__ == "__main__":
    main()
