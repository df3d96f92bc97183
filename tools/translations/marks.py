"""The text that a source file marks for translation."""

import ast
from collections.abc import Iterator
from pathlib import Path

from jinja2 import Environment, nodes

from knn_helpers.support.page_language import script_messages

English = tuple[str, ...]  # one text, or a singular and a plural
MARKERS = {"tr": 1, "tr_html": 1, "Message": 1, "tr_plural": 2}  # and how many texts each takes


def source_files(path: Path) -> list[Path]:
    files = sorted(path.rglob("*")) if path.is_dir() else [path]
    return [file for file in files if file.suffix in (".py", ".html", ".js")]


def marked_in(file: Path) -> Iterator[English]:
    source = file.read_text(encoding="utf-8")
    if file.suffix == ".js":
        yield from ((english,) for english in script_messages(file))
    elif file.suffix == ".html":
        for call in Environment().parse(source).find_all(nodes.Call):
            if texts := template_texts(call):
                yield tuple(text.value for text in texts)
    else:
        calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
        for each in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            if english := python_texts(each):
                yield english


def marker_of(call: ast.Call) -> str | None:
    return call.func.id if isinstance(call.func, ast.Name) and call.func.id in MARKERS else None


def python_texts(call: ast.Call) -> English:
    """Nothing, unless the call is a marker and its text is written out."""
    count = MARKERS.get(marker_of(call) or "", 0)
    texts = [str(text.value) for text in call.args[:count] if isinstance(text, ast.Constant)]
    return tuple(texts) if len(texts) == count else ()


def template_texts(call: nodes.Call) -> list[nodes.Const]:
    count = MARKERS.get(getattr(call.node, "name", ""), 0)
    texts = [text for text in call.args[:count] if isinstance(text, nodes.Const)]
    return texts if len(texts) == count else []
