"""Each check on the translations can fail, and upkeep loses nothing."""

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from knn_helpers.editions import edition
from knn_helpers.support.language import catalogue, catalogue_folder
from tools.environments import ROOT
from tools.refresh import execute
from tools.translations import checks, unmarked
from tools.translations.catalogues import read, untranslated, update
from tools.translations.extraction import Entry
from tools.translations.marks import marked_in
from tools.translations.upkeep import list_missing

ENGLISH = "**Why?** Row {row} has 1,000 at -2.5%: see `k`, --fresh and [this](a.md).<br>"
CHINESE = "**为什么**？第{row}行在-2.5%处有1000个：见`k`、--fresh和[这里](a.md)。<br>"


def entry(*english, part="package", is_in_code=False):
    return Entry(english, part, ROOT / "course.py", is_in_code=is_in_code)


@pytest.mark.parametrize(
    "right, wrong, kinds",
    [
        ("", "", []),
        ("{row}", "{行}", ["fields"]),
        ("{row}", "{row}}", ["fields"]),
        ("有1000个", "有100个", ["numbers"]),
        ("-2.5", "2.5", ["numbers"]),
        ("`k`", "`K`", ["code"]),
        ("--fresh", "--new", ["code"]),
        ("a.md", "b.md", ["links and tags"]),
        ("<br>", "", ["links and tags"]),
        ("**？", "？**", ["links and tags"]),  # the stars would stay on the page
        ("见", "|", ["table cells"]),
        ("见", "https://example.org ", ["addresses"]),
    ],
)
def test_a_translation_that_differs_is_caught(translate, right, wrong, kinds):
    translate({ENGLISH: CHINESE.replace(right, wrong)})
    faults = checks.catalogue_differences("zh-CN", [entry(ENGLISH)])
    assert [difference.kind for _, difference in faults] == kinds


@pytest.mark.parametrize(
    "english, wrong", [("# a note", "注释"), ('# or "gull"', '# 或 "海鸥"'), ("mean:", '"平均"')]
)
def test_a_translation_that_would_break_a_cell_is_caught(english, wrong):
    (difference,) = checks.entry_differences(entry(english, is_in_code=True), [wrong])
    assert difference.kind == "code syntax"


def test_a_comment_may_quote_prose_in_its_own_marks():
    assert not checks.entry_differences(entry('# See "How to"', is_in_code=True), ["# 见“怎么学”"])


def test_a_lone_form_needs_the_plurals_fields():
    rows = entry("one row", "{count} rows")
    assert checks.entry_differences(rows, ["一行"])
    assert not checks.entry_differences(rows, ["{count} 行"])


@pytest.mark.slow
def test_a_missing_glyph_is_caught(translate):
    translate({"Iris": "鳶尾花 ✓ \U0002a6a5"}, "zh-TW")
    assert checks.missing_glyphs("zh-TW") == {"\U0002a6a5"}


@pytest.mark.slow
def test_an_edition_with_other_results_is_caught(translate):
    translate({"{a} of {b}": "{b}中的{a}", "{a} right": "对了{b}个", "wing": "翼"})
    cells = [
        new_code_cell("import warnings\na, b = 1, 2", id="start"),
        new_code_cell('print(f"{a} of {b}")', id="reordered"),
        new_code_cell('print(f"{a} right")', id="number"),
        new_code_cell(
            'if not "wing".isascii(): warnings.warn("No glyph")',
            id="warning",
            metadata={"display_text": ["wing"]},
        ),
    ]
    english = new_notebook(cells=cells)
    chinese = edition(english, "zh-CN")
    assert checks.changed_results(execute(english), execute(chinese)) == ["number", "warning"]


@pytest.mark.parametrize(
    "name, source, kinds",
    [
        ("a.py", 'print("Try again.")', [unmarked.UNMARKED]),
        ("a.py", 'x = f"{n} rows"', [unmarked.UNMARKED]),
        ("a.py", 'x = "Accuracy"', [unmarked.UNMARKED]),
        ("a.py", 'x = Message("{a}", a="no rows")', [unmarked.UNMARKED]),
        ("a.py", 'x = tr("Try again.")', [unmarked.TOO_EARLY]),
        ("a.py", 'def f(x=tr("Try again.")): ...', [unmarked.TOO_EARLY]),
        ("a.py", 'lambda: tr(f"Row {n}")', [unmarked.NOT_WRITTEN_OUT]),
        ("a.py", 'lambda: tr("Row {row}", n=1)', [unmarked.WRONG_FIELDS]),
        ("a.py", 'lambda: tr_plural("a row", "{n} rows", 2)', [unmarked.WRONG_FIELDS]),
        ("a.py", '"""A docstring."""\nx: "Study" = Message("Try again."), "utf-8", "Action"', []),
        ("a.py", 'x = "not run"  # not translated: a stored mark', []),
        ("a.html", "<p>Learners: {{ n }}</p>", [unmarked.UNMARKED]),
        ("a.html", '<img alt="map">{{ "no rows" if x }}', [unmarked.UNMARKED] * 2),
        ("a.html", '<style>p { top: 0 }</style><p title="{{ tr("A map") }}">{{ n }}</p>', []),
        ("a.js", 'say("Not saved.")', [unmarked.UNMARKED]),
        ("a.js", '// it\'s fine\nsay(tr("Not saved."), "click")', []),
    ],
)
def test_unmarked_text_is_caught(tmp_path, name, source, kinds):
    (tmp_path / name).write_text(source)
    assert [fault.kind for _, fault in unmarked.faults_under(tmp_path)] == kinds


@pytest.mark.parametrize("name, form", [("a.py", "{}\n{}"), ("a.html", "{{{{{}}}}} {{{{{}}}}}")])
def test_marked_text_is_extracted(tmp_path, name, form):
    (tmp_path / name).write_text(form.format('tr("A " "map")', 'tr_plural("row", "rows", n)'))
    assert list(marked_in(tmp_path / name)) == [("A map",), ("row", "rows")]


def test_an_edit_of_the_english_is_listed_and_its_old_translation_only_a_draft(translate, capsys):
    translate({"Choose 3 rows.": "选 3 行。", "Kept": "保留", ("row", "rows"): ("行",)})
    english = [entry("Choose 5 rows."), entry("Kept", part="guide"), entry("row", "rows")]
    update("zh-CN", english)
    files = {path: path.read_bytes() for path in catalogue_folder("zh-CN").iterdir()}
    update("zh-CN", english)
    assert {path: path.read_bytes() for path in files} == files
    assert untranslated("zh-CN", english) == english[:1]
    assert catalogue("zh-CN")[("Kept",)] == ["保留"]
    assert read(catalogue_folder("zh-CN") / "package.po")["Choose 5 rows."].string == "选 3 行。"
    assert list_missing(english) == 1
    assert "course.py: Choose 5 rows." in capsys.readouterr().out
