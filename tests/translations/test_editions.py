"""How an edition is made, and that a learner's work means the same in each."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from knn_helpers import editions
from knn_helpers.editions.pages import page_editions
from knn_helpers.editions.passages import in_code, in_markdown
from knn_helpers.exercises import EXERCISES, Question
from knn_helpers.lesson_files.blank import learner_copy
from knn_helpers.lesson_files.course import notebook_paths
from knn_helpers.lesson_files.marks import answers_in
from knn_helpers.lesson_files.names import name_in
from knn_helpers.support.language import Message
from tools.translations.extraction import entries

LESSON = notebook_paths()[0]


def bracket(text):
    return f"«{text}»"


@pytest.fixture
def everything_translated(translate):
    english = [entry.english[0] for entry in entries() if len(entry.english) == 1]
    translate({text: f"{text}文" for text in english} | {"# Name: ...": "# 姓名：..."})


def test_markdown_goes_by_paragraph_and_by_row():
    page = "# Hi\n\n- one\n- two\n```\nab\n\ncd\n```\n\n| ab |\n|--|\n| cd |\n\n</details>\n"
    assert in_markdown(page, bracket) == (
        "«# Hi»\n\n«- one\n- two»\n```\nab\n\ncd\n```\n\n«| ab |»\n|--|\n«| cd |»\n\n</details>\n"
    )


@pytest.mark.parametrize(
    "marked",
    [
        'x = "no # comment"  «# it\'s "one"»',
        'print("é", "«mean:»", results["mean"], "->", sep="and")',
        """print(f"«Got {r['mean']:.1%}»", f"{n}: {m}", "" if ok else "«wrong»")""",
        'plots.bars(table["share"], "«a label»")',
        "def broken(:  «# unfinished»",
    ],
)
def test_code_changes_only_in_comments_and_display_text(marked):
    code = marked.replace("«", "").replace("»", "")
    assert in_code(code, bracket, ["a label"]) == marked


def test_the_english_edition_is_the_plain_copy():
    assert editions.learner_edition(LESSON, "en") == learner_copy(LESSON)


def test_a_blank_edition_is_blank_and_states_its_language(everything_translated):
    english, chinese = learner_copy(LESSON), editions.learner_edition(LESSON, "zh-CN")
    assert [cell.id for cell in chinese.cells] == [cell.id for cell in english.cells]
    assert chinese.cells[0].source.count("文") == english.cells[0].source.count("\n\n") + 1
    assert answers_in(chinese.cells) == answers_in(english.cells)
    assert name_in(chinese.cells) == ""
    for metadata in chinese.metadata, {}:  # some editors drop it
        chinese.metadata = metadata
        assert editions.language_of(chinese) == "zh-CN"
        assert editions.origin_of_edition(chinese).typed_in(chinese.cells) == []
    assert editions.language_of(english) == "en"


def test_the_language_line_can_be_taken_out_again(translate):
    code = "import knn_helpers as knn"
    (cell,) = editions.edition(new_notebook(cells=[new_code_cell(code)]), "zh-TW").cells
    assert cell.source == f'{code}\n\nknn.set_language("zh-TW")'
    assert editions.without_language_line(cell.source) == code


@pytest.mark.parametrize("mark, title", [(Message, "选择"), (str, "choose")])
def test_only_the_courses_own_exercises_are_translated(translate, monkeypatch, mark, title):
    translate({"choose": "选择"})
    question = Question(
        name="q", title=mark("choose"), task="{1, 2}?", choices={"是": None}, hints=[], why=""
    )
    monkeypatch.setitem(EXERCISES, "q", question)
    sources = {"q": question.prompt(), "unknown": "choose"}, {"q": "A task that was rewritten"}
    cells = [
        new_markdown_cell(source, metadata={"tags": [f"exercise:{name}"]})
        for each in sources
        for name, source in each.items()
    ]
    prompt, *others = editions.edition(new_notebook(cells=cells), "zh-CN").cells
    assert prompt.source == cells[0].source.replace("choose", title)
    assert others == cells[1:]


def test_pages_are_translated_but_for_what_is_missing(translate):
    translate({"# Glossary": "# 术语表", "# Answer key": "# 答案"})
    assert page_editions("zh-CN") == {
        name: text.replace("# Glossary", "# 术语表").replace("# Answer key", "# 答案")
        for name, text in page_editions("en").items()
    }
