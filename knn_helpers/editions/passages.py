"""The passages of a page or a cell that a reader reads, and the same text with others in place.

Extraction and translation both walk the text with these functions, so they cannot disagree.
"""

import ast
import re
from collections.abc import Callable, Collection, Iterator

Replace = Callable[[str], str]

_MARKDOWN_BLOCK = re.compile(
    r"(?P<fenced>^[ ]*(?P<fence>`{3,}|~{3,})(?s:.*?)^[ ]*(?P=fence))"
    r"|^\|.*"  # a row of a table
    r"|\S.*(?:\n(?![ ]*(?:```|~~~)|\|)[ \t]*\S.*)*",  # a paragraph, a heading or a list
    re.MULTILINE,
)
# Python's tokenizer would refuse a teacher's unfinished code, and splits f-strings from 3.12 on.
_COMMENT_OR_STRING = re.compile(
    r"#.*|(?P<quote>\"\"\"|'''|\"|')(?P<text>(?:\\[\s\S]|[^\\])*?)(?P=quote)"
)
_NOT_WORDS = re.compile(r"`[^`]*`|\{[^{}]*\}|</?\w+>|\\\w")


def in_markdown(markdown: str, replace: Replace) -> str:
    """Replace each paragraph, and each row of a table. Blocks of code stay."""

    def replaced(block: re.Match[str]) -> str:
        return replace(block[0]) if not block["fenced"] and _has_words(block[0]) else block[0]

    return _MARKDOWN_BLOCK.sub(replaced, markdown)


def in_code(code: str, replace: Replace, display_text: Collection[str] = ()) -> str:
    """Replace each comment, each string that is given to `print`, and those in `display_text`."""
    printed = list(_printed_spans(code))

    def replaced(piece: re.Match[str]) -> str:
        quote, text = piece["quote"], piece["text"]
        if not quote:
            return replace(piece[0]) if _has_words(piece[0]) else piece[0]
        is_printed = any(piece.start() in span for span in printed) and _has_words(text)
        return f"{quote}{replace(text)}{quote}" if is_printed or text in display_text else piece[0]

    return _COMMENT_OR_STRING.sub(replaced, code)


def _has_words(text: str) -> bool:
    return bool(re.search(r"[^\W\d_]{2}", _NOT_WORDS.sub("", text)))


def _printed_spans(code: str) -> Iterator[range]:
    try:
        tree = ast.parse(code)
    except SyntaxError:
        return
    lines = code.encode().splitlines(keepends=True)

    def place(line: int, byte: int) -> int:
        return len((b"".join(lines[: line - 1]) + lines[line - 1][:byte]).decode())

    for call in ast.walk(tree):
        if isinstance(call, ast.Call) and ast.unparse(call.func) == "print":
            for text in (text for argument in call.args for text in _literals(argument)):
                assert text.end_lineno and text.end_col_offset
                start = place(text.lineno, text.col_offset)
                yield range(start, place(text.end_lineno, text.end_col_offset))


def _literals(argument: ast.expr) -> list[ast.expr]:
    """A string that is only part of an argument, as in `results["mean"]`, is code."""
    if isinstance(argument, ast.IfExp):
        return _literals(argument.body) + _literals(argument.orelse)
    return [argument] if isinstance(argument, ast.Constant | ast.JoinedStr) else []
