import pytest
from babel.messages import Catalog

from knn_helpers import editions
from knn_helpers.support import language
from tools.translations.catalogues import write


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
