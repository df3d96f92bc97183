"""Find an installed font for characters, such as Chinese ones, that matplotlib's own lacks."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

from ..support.display import say
from ..support.language import current_language, tr

BASE_FONT = "DejaVu Sans"  # not translated: a font
# Each region writes some characters in its own way. For Linux, macOS and Windows:
REGIONAL_FONTS = {  # not translated: fonts
    "zh-CN": ["Noto Sans CJK SC", "Noto Sans SC", "PingFang SC", "Heiti SC", "Microsoft YaHei"],
    "zh-TW": ["Noto Sans CJK TC", "Noto Sans TC", "PingFang TC", "Heiti TC", "Microsoft JhengHei"],
}


def fonts_for(text: str) -> list[str]:
    """Font names, to be tried in turn, that between them can draw the text."""
    base = font_manager.get_font(font_manager.findfont(BASE_FONT))
    missing = _lacking(base, frozenset(text))
    return [BASE_FONT, *_fonts_with(missing, current_language())] if missing else [BASE_FONT]


@cache
def _fonts_with(missing: frozenset[str], language: str) -> list[str]:
    names, installed = [], _installed_fonts()
    regional = [name for name in REGIONAL_FONTS.get(language, []) if name in installed]
    for name in [*regional, *installed]:
        # This opens a collection's first face, whose characters stand for those of the others.
        if (still_missing := _lacking(FT2Font(installed[name]), missing)) == missing:
            continue
        names.append(name)
        missing = still_missing
        if not missing:
            return names
    _say_how_to_get_a_font()
    return names


@cache
def _installed_fonts() -> dict[str, str]:
    """Each font's name and file."""
    # Look at the disk: matplotlib's saved list misses fonts that were installed after it.
    paths, manager = set(font_manager.findSystemFonts()), font_manager.fontManager
    for path in paths - {font.fname for font in manager.ttflist}:
        with suppress(OSError, RuntimeError):  # a damaged font, or one made of bitmaps
            manager.addfont(path)
    installed: dict[str, str] = {}
    for font in sorted(manager.ttflist, key=lambda font: _plain_fonts_first(font.fname)):
        if font.fname in paths:
            installed.setdefault(font.name, font.fname)
    return installed


def _lacking(font: FT2Font, characters: frozenset[str]) -> frozenset[str]:
    return frozenset(c for c in characters if c.isprintable() and not font.get_char_index(ord(c)))


def _plain_fonts_first(path: str) -> tuple[bool, bool, bool, str]:
    name = Path(path).name.lower()
    # A "last resort" font has every character, but draws each as a box.
    return "lastresort" in name, "regular" not in name, "sans" not in name, name


@cache
def _say_how_to_get_a_font() -> None:
    say(
        tr(
            "No installed font has some of the characters that a picture needs, so it shows boxes "
            "for them. For Chinese, Japanese or Korean, install Noto Sans CJK (on Debian or "
            "Ubuntu: sudo apt install fonts-noto-cjk), then restart the kernel."
        )
    )
