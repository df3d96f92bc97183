"""The commands that keep the translations, and what they print. Each listing returns its count."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from textwrap import shorten

from ..environments import ROOT
from .catalogues import begun_languages, untranslated, update
from .extraction import SOURCES, Entry, entries
from .unmarked import faults_under

LONGEST_LIST = 20  # entries for each language


def update_catalogues(languages: Sequence[str] = ()) -> None:
    """Those that are named, even if they are new, or else all that there are."""
    english = entries()
    for language in languages or begun_languages():
        update(language, english)
    if list_missing(english):
        print("Until they are translated, these show in English. See docs/translating.md.")


def list_missing(english: list[Entry]) -> int:
    count = 0
    for language in begun_languages():
        if missing := untranslated(language, english):
            parts = Counter(entry.part for entry in missing)
            print(f"To translate into {language}:", *(f"{n} in {p}.po" for p, n in parts.items()))
            for entry in missing[:LONGEST_LIST]:
                place = entry.cell or entry.file.relative_to(ROOT)
                print(f"  {place}: {shorten(entry.english[0], 70)}")
            count += len(missing)
    return count


def list_unmarked(paths: Sequence[Path] = ()) -> int:
    faults = [fault for path in paths or SOURCES for fault in faults_under(path)]
    for file, fault in faults:
        print(f"{file}:{fault.line}: {fault.kind}: {fault.text[:70]!r}")
    return len(faults)
