"""The Name line, on which a learner says whose notebook this is."""

import re

from .cells import LEARNER_NAME, Cell, tags

_NAME_LINE = re.compile(r"(?im)^[#>*_ ]*(?:your )?(?:name|姓名)[*_ ]*[:：](.*)")


def name_line(name: str = "...") -> str:
    """A comment in a code cell: one click opens it, and no name is a syntax error."""
    return f"# Name: {name}"


def name_in(cells: list[Cell]) -> str:
    """The name as it was typed, or nothing if the line is blank."""
    for place, cell in enumerate(cells):
        text = "".join(cell["source"])[:5000]
        if LEARNER_NAME in tags(cell):
            typed = re.split("[:：]", text.strip().partition("\n")[0], maxsplit=1)[-1]
        elif place < 3 and cell["cell_type"] == "markdown" and (line := _NAME_LINE.search(text)):
            typed = line[1]
        else:
            continue
        if name := typed.replace("...", " ").strip().strip(" *_`…"):
            return name
    return ""
