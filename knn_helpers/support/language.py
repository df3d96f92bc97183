"""The language that the package speaks. docs/translating.md says how text is marked for it.

There is one for the whole process, since a widget may answer on another thread. Babel keeps the
catalogues, but they are read here with the standard library alone: course.py runs this file before
anything is installed, and a web page runs it with only NumPy.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, Self

ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "zh-CN": "简体中文", "zh-TW": "繁體中文"}  # not translated: names
LANGUAGE_KEY = "knn_language"  # in a notebook's metadata; an English one has none
LOCALE = Path(__file__).resolve().parent.parent / "locale"

_current = ENGLISH


def set_language(language: str) -> None:
    """Speak "en", "zh-CN" or "zh-TW" from now on."""
    global _current
    _current = language_code(language)


def current_language() -> str:
    return _current


def language_code(name: str) -> str:
    """The usual spelling of a language's code.

    >>> language_code("zh_tw")
    'zh-TW'
    """
    for code in LANGUAGES:
        if code.lower() == str(name).lower().replace("_", "-"):
            return code
    codes = ", ".join(LANGUAGES)
    raise ValueError(
        tr("There is no language called {name!r}. Choose from {codes}.", name=name, codes=codes)
    )


@contextmanager
def speaking(language: str) -> Iterator[None]:
    before = current_language()
    set_language(language)
    try:
        yield
    finally:
        set_language(before)


def tr(english: str, /, **fields: Any) -> str:
    """The text in the current language. With no fields, its braces are only braces.

    >>> tr("Row {row} is nearest.", row=3)
    'Row 3 is nearest.'
    """
    text = translation(english)
    return text.format(**fields) if fields else text


def tr_plural(one: str, many: str, count: int, /, **fields: Any) -> str:
    """The form that suits the count, which is also the field `{count}`.

    >>> tr_plural("{count} row", "{count} rows", 2)
    '2 rows'
    """
    if forms := catalogue(_current).get((one, many)):
        text = forms[_plural_rule(catalogue(_current)[("",)][0])(int(count))]
    else:
        text = one if count == 1 else many
    return text.format(count=count, **fields)


class Message(str):
    """Text that is written before the language is known, such as a constant or an exercise.

    `str()`, an f-string, `print` and `.format()` give it in the language of that moment. To all
    else it is the English. So `str(text)` suits a teacher's own plain text too, and leaves it be.
    """

    english: str
    fields: dict[str, Any]

    def __new__(cls, english: str, /, **fields: Any) -> Self:
        plain = {name: in_english(value) for name, value in fields.items()}
        message = super().__new__(cls, english.format(**plain) if fields else english)
        message.english, message.fields = english, fields
        return message

    def __str__(self) -> str:
        return tr(self.english, **self.fields)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def format(self, /, **fields: Any) -> str:  # type: ignore[override]
        return tr(self.english, **self.fields | fields)


def in_english(value: Any) -> Any:
    """A Message as plain English text. Anything else is returned as it is."""
    return str.__str__(value) if isinstance(value, Message) else value


def translation(english: str) -> str:
    """What the catalogue has for exactly this English, or else the English."""
    forms = catalogue(_current).get((english,))
    return forms[0] if forms and english else english


def catalogue_folder(language: str) -> Path:
    return LOCALE / language.replace("-", "_")


@cache
def catalogue(language: str) -> dict[tuple[str, ...], list[str]]:
    """The finished entries of a language's .po files: the English forms, and the translated."""
    entries = {}
    for path in sorted(catalogue_folder(language).glob("*.po")):
        for entry in re.split(r"\n\s*\n", path.read_text(encoding="utf-8-sig")):
            english, forms = _texts("msgid", entry), _texts("msgstr", entry)
            is_outdated = re.search(r"(?m)^#,.*\bfuzzy\b", entry)
            if forms and all(forms) and not is_outdated:
                entries[tuple(english)] = forms
    return entries


def _texts(keyword: str, entry: str) -> list[str]:
    """A text is one or more quoted lines, with the same escapes as in JSON."""
    import json  # English does without it

    return [
        "".join(json.loads(line, strict=False) for line in lines.strip().split("\n"))
        for lines in re.findall(rf'(?m)^{keyword}\S* ((?:".*"\n?)+)', entry)
    ]


@cache
def _plural_rule(header: str) -> Callable[[int], int]:
    from gettext import c2py  # English does without it

    return c2py(re.findall(r"\bplural=([^;\n]+)", header)[0])
