"""What a translation must share with its English, and an edition's results with the lesson's."""

import inspect
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from fontTools.ttLib import TTCollection, TTFont
from markdown_it import MarkdownIt
from matplotlib import font_manager
from nbformat import NotebookNode

from knn_helpers.support.language import catalogue

from .extraction import Entry

REGIONAL_FONTS = {"zh-CN": "Noto Sans CJK SC", "zh-TW": "Noto Sans CJK TC"}
_FIELD = re.compile(r"\{[^{}]*\}|[{}]")
_CODE_SPAN = re.compile(r"`[^`]+`|(?<![A-Za-z-])--[a-z][a-z-]*")  # or a command's option
# No \b here: it finds no edge between a Chinese character and a digit.
_NUMBER = re.compile(r"(?:(?<![A-Za-z0-9)%])[-−])?\d+(?:\.\d+|,\d{3}(?!\d))*%?")
_ADDRESS = re.compile(r"https?://[!-~]*[A-Za-z0-9/]")
_TRANSLATED_ATTRIBUTE = re.compile(r'\b(alt|title|aria-label)="[^"]*"')
_MARKDOWN = MarkdownIt()


class Difference(NamedTuple):
    kind: str
    lost: list[str]
    added: list[str]


def numbers(text: str) -> list[str]:
    return [number.replace(",", "") for number in _NUMBER.findall(text)]


def _tags(text: str) -> list[str]:
    """As rendered, since `**` can stay on the page beside Chinese punctuation."""
    html = _MARKDOWN.render(inspect.cleandoc(text))
    return re.findall(r"<[^<>]+>", _TRANSLATED_ATTRIBUTE.sub(r"\1", html))


def _code_syntax(text: str) -> list[str]:
    """A comment may quote prose in its language's own marks, but a list or a value is code."""
    pattern = r'^#|\n|\[.*?\]|"[!#-~]+"' if text.startswith("#") else r'["\\\n]'
    return re.findall(pattern, text)


_KEPT: dict[str, Callable[[str], Iterable[str]]] = {
    "fields": lambda text: set(_FIELD.findall(text)),
    "numbers": lambda text: numbers(_CODE_SPAN.sub(" ", _FIELD.sub(" ", text))),
    "code": lambda text: set(_CODE_SPAN.findall(re.sub(r"\s+", " ", text))),
    "addresses": _ADDRESS.findall,
    "links and tags": _tags,
    "table cells": lambda text: re.findall(r"(?<!\\)\|", text),
}
_KEPT_IN_CODE = _KEPT | {
    "links and tags": lambda text: [],
    "code syntax": _code_syntax,
}


def differences(english: str, translated: str, is_in_code: bool = False) -> Iterator[Difference]:
    for kind, find in (_KEPT_IN_CODE if is_in_code else _KEPT).items():
        before, after = Counter(find(english)), Counter(find(translated))
        if before != after:
            yield Difference(kind, sorted(before - after), sorted(after - before))


def entry_differences(entry: Entry, forms: Iterable[str]) -> list[Difference]:
    """A language's last form is held to the plural, and any other may be like the singular."""
    *others, last = forms
    faults = list(differences(entry.english[-1], last, entry.is_in_code))
    for form in others:
        from_each = [list(differences(english, form)) for english in entry.english]
        faults += from_each[0] if all(from_each) else []
    return faults


def catalogue_differences(language: str, entries: list[Entry]) -> list[tuple[Entry, Difference]]:
    translated = catalogue(language)
    return [
        (entry, difference)
        for entry in entries
        if entry.english in translated
        for difference in entry_differences(entry, translated[entry.english])
    ]


def missing_glyphs(language: str) -> set[str]:
    """The catalogue's characters that neither the region's font nor matplotlib's own can draw."""
    characters = {
        character
        for english, forms in catalogue(language).items()
        for character in set("".join(forms)) - set("".join(english))
        if not character.isspace()
    }
    drawn = _characters_of("DejaVu Sans")
    if language in REGIONAL_FONTS:
        drawn |= _characters_of(REGIONAL_FONTS[language])
    return {character for character in characters if ord(character) not in drawn}


def _characters_of(family: str) -> set[int]:
    """matplotlib 3.10 reads only the first face of a collection, so fontTools opens them."""
    for path in [font_manager.findfont("DejaVu Sans"), *sorted(font_manager.findSystemFonts())]:
        if family.split()[0] in path:
            file = BytesIO(Path(path).read_bytes())
            for face in TTCollection(file, lazy=True) if path.endswith(".ttc") else [TTFont(file)]:
                if face["name"].getBestFamilyName() == family:
                    return set(face.getBestCmap())
    raise LookupError(f"The font {family} is not installed.")


def changed_results(english: NotebookNode, edition: NotebookNode) -> list[str]:
    """The ids of the cells that gave other numbers, other kinds of output, or a warning."""
    pairs = zip(english.cells, edition.cells, strict=True)
    return [cell.id for cell, translated in pairs if _results(cell) != _results(translated)]


def _results(cell: NotebookNode) -> list[tuple[str, list[str]]]:
    """A sentence may put its numbers in another order, so each output's are sorted."""
    results = []
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        is_picture = any(kind.startswith("image/") for kind in data)
        text = "" if is_picture else output.get("text") or data.get("text/plain", "")
        kind = "picture" if is_picture else output.get("name", output.output_type)
        results.append((kind, sorted(numbers(text))))
    return results
