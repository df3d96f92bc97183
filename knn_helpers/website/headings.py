"""Addresses for headings. They come from the English, so a link works in every edition."""

import re
from collections.abc import Iterable

from bs4 import BeautifulSoup, Tag

from .markup import markdown, parse

LINKED = "h2, h3"


def name_headings(parts: Iterable[tuple[Tag, str]]) -> None:
    """Each part of a page comes with its English Markdown, which has the same headings."""
    pairs = [
        pair
        for part, english in parts
        for pair in zip(part.select(LINKED), parse(markdown(english)).select(LINKED))
    ]
    names = set()
    for heading, original in sorted(pairs, key=lambda pair: pair[1].name):  # sections choose first
        name = "-".join(re.findall(r"\w+", original.get_text().lower())) or "section"
        while name in names:
            name += "-again"
        names.add(name)
        heading["id"] = name


def list_sections(body: BeautifulSoup) -> dict[str, str]:
    """Each section's id and heading. One that a cell's output made is given a number."""
    sections = {}
    for number, heading in enumerate(body.select("h2"), 1):
        name = heading.attrs.setdefault("id", f"section-{number}")
        sections[str(name)] = heading.get_text()
    return sections
