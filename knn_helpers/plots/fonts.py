"""Find an installed font for characters, such as Chinese ones, that matplotlib's own lacks."""

from functools import cache
from pathlib import Path

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

BASE_FONT = "DejaVu Sans"


def fonts_for(text: str) -> list[str]:
    """Font names, to be tried in turn, that between them can draw the text."""
    base = font_manager.get_font(font_manager.findfont(BASE_FONT))
    missing = _lacking(base, frozenset(text))
    return [BASE_FONT, *_fonts_with(missing)] if missing else [BASE_FONT]


@cache
def _fonts_with(missing: frozenset[str]) -> list[str]:
    names = []
    # Look at the disk: matplotlib's saved list misses fonts that were installed after it.
    for path in sorted(font_manager.findSystemFonts(), key=_plain_fonts_first):
        try:
            font = FT2Font(path)
            if (still_missing := _lacking(font, missing)) == missing:
                continue
            font_manager.fontManager.addfont(path)
        except (OSError, RuntimeError):  # a damaged font, or one made of bitmaps
            continue
        names.append(font.family_name)
        missing = still_missing
        if not missing:
            return names
    _say_how_to_get_a_font()
    return names


def _lacking(font: FT2Font, characters: frozenset[str]) -> frozenset[str]:
    return frozenset(c for c in characters if c.isprintable() and not font.get_char_index(ord(c)))


def _plain_fonts_first(path: str) -> tuple[bool, bool, bool, str]:
    name = Path(path).name.lower()
    # A "last resort" font has every character, but draws each as a box.
    return "lastresort" in name, "regular" not in name, "sans" not in name, name


@cache
def _say_how_to_get_a_font() -> None:
    print(
        "No installed font has some of the characters in your table, so pictures show boxes for "
        "them. For Chinese, Japanese or Korean, install Noto Sans CJK (on Debian or Ubuntu: "
        "sudo apt install fonts-noto-cjk), then restart the kernel."
    )
