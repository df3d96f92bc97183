import re
from functools import cache, partial

import pytest
from babel.messages import Catalog

from knn_helpers import editions
from knn_helpers.support import language
from tools.translations.catalogues import write
from tools.translations.extraction import entries


@pytest.fixture
def translate(tmp_path, monkeypatch):
    """Give a language these translations and no others, in a file that Babel writes."""

    def forget():
        language.catalogue.cache_clear()
        editions.shipped_edition.cache_clear()

    def translate(translations, code="zh-CN", outdated=()):
        part = Catalog(code.replace("-", "_"), fuzzy=False)
        for english, translated in translations.items():
            part.add(english, translated, flags=["fuzzy"] * (english in outdated))
        write(part, language.catalogue_folder(code) / "package.po")
        forget()

    monkeypatch.setattr(language, "LOCALE", tmp_path / "locale")
    forget()
    with language.speaking("en"):
        yield translate
    forget()


@cache
def _english():
    return [entry.english[0] for entry in entries() if len(entry.english) == 1]


@pytest.fixture
def made_up_words(translate):
    """Every text in both editions, with a made-up word for each word but code and fields."""
    kept = r"`[^`]+`|\{[^{}]*\}|<[^<>]+>|--[a-z-]+|\\\w"
    for code, word, label in ("zh-CN", "简文", "姓名"), ("zh-TW", "繁文", "名字"):
        words = partial(re.sub, rf"({kept})|[A-Za-z]+", lambda at, word=word: at[1] or word)
        translate(
            {text: words(text) for text in _english()} | {"# Name: ...": f"# {label}：..."}, code
        )
