"""The real translations, held to the English. One that is missing fails nothing here."""

import ast

import pytest

from knn_helpers.editions import edition, learner_edition, without_language_line
from knn_helpers.lesson_files.cells import LEARNER_NAME, tags
from knn_helpers.lesson_files.course import notebook_paths
from knn_helpers.lesson_files.names import name_in
from knn_helpers.lesson_files.origins import read_shipped
from tools.refresh import execute
from tools.translations import checks
from tools.translations.catalogues import begun_languages
from tools.translations.extraction import SOURCES, entries
from tools.translations.unmarked import faults_under

each_language = pytest.mark.parametrize("language", begun_languages())
each_notebook = pytest.mark.parametrize("path", notebook_paths(), ids=lambda path: path.stem)


def test_every_message_is_marked():
    assert [fault for path in SOURCES for fault in faults_under(path)] == []


@each_language
def test_translations_keep_fields_numbers_code_and_links(language):
    assert checks.catalogue_differences(language, entries()) == []


@pytest.mark.slow
@each_language
def test_the_regions_font_has_every_character(language):
    assert checks.missing_glyphs(language) == set()


def without_text(code):
    """Each string is blanked, and an f-string is left with the set of its fields."""
    tree = ast.parse(code)
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr):
            fields = {ast.unparse(part) for part in node.values if hasattr(part, "conversion")}
            node.values = [ast.Name(field) for field in sorted(fields)]
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = ""
    return ast.dump(tree)


@each_language
@each_notebook
def test_an_edition_has_the_same_code_and_a_name_line_that_works(language, path):
    cells = learner_edition(path, language).cells
    assert name_in(cells) == ""
    for english, cell in zip(read_shipped(path).cells, cells, strict=True):
        if cell.cell_type == "code":
            assert without_text(without_language_line(cell.source)) == without_text(english.source)
        if LEARNER_NAME in tags(cell):
            cell.source = cell.source.replace("...", "王小明")
            assert name_in([cell]) == "王小明"


@pytest.mark.slow
@each_language
@each_notebook
def test_an_edition_gives_the_english_results(language, path):
    """The English results are the saved ones, which nbval holds to a run."""
    english = read_shipped(path)
    assert checks.changed_results(english, execute(edition(english, language))) == []
