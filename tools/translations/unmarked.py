"""Find text that was never marked for translation, or is marked in a way that cannot work.

It goes by the look of a string, so a single word in small letters gets past it.
"""

import ast
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from string import Formatter
from typing import NamedTuple

from bs4 import BeautifulSoup
from jinja2 import Environment, nodes

from knn_helpers.support.bundled import read_bundled
from knn_helpers.support.files import data_path
from knn_helpers.support.page_language import MARKED_IN_SCRIPT

from .marks import MARKERS, marker_of, python_texts, source_files, template_texts

EXEMPTION = re.compile(r"(#|//) not translated: \S")  # and the reason
UNMARKED = "not marked"
TOO_EARLY = "translated on import: use Message"
NOT_WRITTEN_OUT = "a marker needs its text written out, with named fields"
WRONG_FIELDS = "the fields are not those of the text"
_CODE = re.compile(r"`[^`]*`|<[^<>]*>|[a-z-]+: ?[^;:\n]+;")  # a code span, a tag, or CSS
_PROSE = re.compile(
    r"(?<![\w.-])(?:[A-Za-z]{2,}[,:.]? +(?:[A-Za-z]{2}|[aI] |\{\})|\{\} +[a-z]{3})"
    r"|^\W*[A-Z][a-z]+[.:!?]?\s*$"
)
_SCRIPT_PIECE = re.compile(r"""//.*|/\*[\s\S]*?\*/|(["'`])((?:\\.|[^\\])*?)\1""")
_READ_ATTRIBUTES = ["alt", "title", "aria-label", "placeholder"]


class Fault(NamedTuple):
    line: int
    kind: str
    text: str


def faults_under(path: Path) -> Iterator[tuple[Path, Fault]]:
    for file in source_files(path):
        source = file.read_text(encoding="utf-8")
        scan = {".py": _in_python, ".html": _in_template, ".js": _in_script}[file.suffix]
        lines = source.split("\n")
        for fault in sorted(scan(source)):
            if not EXEMPTION.search(lines[fault.line - 1]):
                yield file, fault


def _is_prose(text: str) -> bool:
    return text not in _bundled_words() and bool(_PROSE.search(_CODE.sub("", text)))


@cache
def _bundled_words() -> set[str]:
    """Class labels and column names are data, and stay English."""
    labels = {label for name in ("movies", "dating") for label in read_bundled(name).labels}
    header = data_path("example_birds.csv").read_text(encoding="utf-8").partition("\n")[0]
    return labels | set(header.split(","))


def _in_python(source: str) -> Iterator[Fault]:
    lines = source.split("\n")

    def visit(node: ast.AST, on_import: bool) -> Iterator[Fault]:
        annotations = [getattr(node, "annotation", None), getattr(node, "returns", None)]
        children = [child for child in ast.iter_child_nodes(node) if child not in annotations]
        match node:
            case ast.Assign() | ast.AnnAssign() if EXEMPTION.search(lines[node.lineno - 1]):
                return
            case ast.Assign(targets=[ast.Name(id="__all__")]):
                return
            case ast.Expr(value=ast.Constant()) | ast.Assert():  # only for those who read the code
                return
            case ast.Call(func=ast.Attribute(value=ast.Name(id="re"))):
                children = [*node.args[1:], *node.keywords]
            case ast.Call() if marker := marker_of(node):
                yield from _misuses(node, marker, on_import)
                children = [*node.args[MARKERS[marker] :], *node.keywords]
            case ast.Constant(value=str(text)) if _is_prose(text):
                yield Fault(node.lineno, UNMARKED, text)
            case ast.JoinedStr(values=parts):
                text = "".join(str(p.value) if isinstance(p, ast.Constant) else "{}" for p in parts)
                if _is_prose(text):
                    yield Fault(node.lineno, UNMARKED, text)
                children = [part.value for part in parts if isinstance(part, ast.FormattedValue)]
        is_function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
        for child in children:
            runs_later = is_function and not isinstance(child, ast.arguments)
            yield from visit(child, on_import and not runs_later)

    return visit(ast.parse(source), on_import=True)


def _misuses(call: ast.Call, marker: str, on_import: bool) -> Iterator[Fault]:
    texts = python_texts(call)
    if not texts:
        if not (call.args and isinstance(call.args[0], ast.Name | ast.Attribute)):
            yield Fault(call.lineno, NOT_WRITTEN_OUT, ast.unparse(call))
        return
    if on_import and marker != "Message":
        yield Fault(call.lineno, TOO_EARLY, texts[0])
    given = {keyword.arg for keyword in call.keywords}
    if marker == "tr_plural" or given and None not in given:
        names = {name for text in texts for _, name, _, _ in Formatter().parse(text)} - {None}
        if marker == "tr_plural":
            names, given = names | {"count"}, given | {"count"}
        if not (given <= names if marker == "Message" else given == names):
            yield Fault(call.lineno, WRONG_FIELDS, texts[0])


def _in_template(source: str) -> Iterator[Fault]:
    template = Environment().parse(source)
    marked = {id(text) for call in template.find_all(nodes.Call) for text in template_texts(call)}
    for constant in template.find_all(nodes.Const):
        if id(constant) not in marked and _is_prose(str(constant.value)):
            yield Fault(constant.lineno, UNMARKED, constant.value)
    html = re.sub(r"(?s)\{[{%#].*?[}%#]\}", lambda code: "\n" * code[0].count("\n"), source)
    for tag in BeautifulSoup(f"<div>{html}</div>", "html.parser").find_all(True):
        own_texts = [text for text in tag.strings if text.parent is tag]
        texts = [] if tag.name in ("style", "script", "code", "kbd") else own_texts
        for text in [*texts, *(tag.get(name, "") for name in _READ_ATTRIBUTES)]:
            if re.search("[A-Za-z]{2}", str(text)):
                yield Fault(tag.sourceline or 1, UNMARKED, str(text).strip())


def _in_script(source: str) -> Iterator[Fault]:
    marked = {call.start(1) for call in MARKED_IN_SCRIPT.finditer(source)}
    for piece in _SCRIPT_PIECE.finditer(source):
        if piece[1] and piece.start() not in marked and _is_prose(piece[2]):
            yield Fault(source.count("\n", 0, piece.start()) + 1, UNMARKED, piece[2])
