"""The Name line, on which a learner says whose notebook this is."""

import re

from ..support.language import tr
from .cells import LEARNER_NAME, Cell, tags

_LABEL = r"(?:(?:your|my|student|full) )?(?:name|姓名|名字)[*_ ]*"
_LABELLED = re.compile(rf"(?im)^[#>*_ ]*{_LABEL}[:：].*")
_BEFORE_THE_NAME = re.compile(rf"(?i)^[#＃>*_\s]*(?:{_LABEL}(?:[:：=;；]|is\b|\b))?")
_DOTS = re.compile(r"\.{2,}|[…。]+")
_WRAPPING = " \t\u3000.*_`\"'“”‘’「」<>[]:：#"
# Released lessons have an instruction under the line, and a teacher may have written their own.
_INSTRUCTION = re.compile(
    r"(?i)\b(your (full )?name|name here|the dots|hand in|click|optional|please)\b|名字|姓名|请|請"
)
# A line with no label is a name only if it is none of these.
_ASIDE = re.compile(r"[#\s]*[*_(（][^*_]")  # in italics or brackets
_FIELD_OR_CODE = re.compile(r"[:：=]|\w\(|^import ")
_PROSE = re.compile(r"\b(the|your?|it|this|is|on|for|before|above|below)\b|[!?！？]|( \w+){3}\.$")
_LONGEST_NAME = 8  # words


def name_line(name: str = "...") -> str:
    """A comment in a code cell: one click opens it, and no name is a syntax error."""
    return tr("# Name: ...").replace("...", name)


def name_in(cells: list[Cell]) -> str:
    """The name that was typed, in a code cell or in Markdown, or nothing if there is none."""
    for place, cell in enumerate(cells):
        text = "".join(cell["source"])[:5000]
        labelled = _LABELLED.findall(text)
        if LEARNER_NAME in tags(cell):
            lines = [*labelled, *filter(_may_be_a_name, text.splitlines())]
        else:
            lines = labelled if place < 3 else []
        if name := next(filter(None, map(_name_on, lines)), ""):
            return name
    return ""


def with_blank_name(cell: Cell) -> str:
    """Version 0.2.0's Markdown cell, with the dots back if its line holds nothing but a name."""
    label = "**Name:**"  # not translated: that version had only English
    line, _, rest = cell["source"].strip().partition("\n")
    is_only_a_name = line.replace("...", " ").split() == [label, *name_in([cell]).split()]
    return f"{label} ...\n{rest}" if is_only_a_name else cell["source"]


def _may_be_a_name(line: str) -> bool:
    typed = _DOTS.sub("", _BEFORE_THE_NAME.sub("", line)).strip()
    return not _ASIDE.match(line) and not _FIELD_OR_CODE.search(typed) and not _PROSE.search(typed)


def _name_on(line: str) -> str:
    words = _DOTS.sub(" ", _BEFORE_THE_NAME.sub("", line)).strip(_WRAPPING).split()
    name = " ".join(words)
    is_name = re.search(r"\w", name) and len(words) <= _LONGEST_NAME
    return name if is_name and not _INSTRUCTION.search(name) else ""
