"""What the package says in each language."""

import copy
import json
import pickle
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from jinja2 import Environment

from knn_helpers.support import language
from knn_helpers.support.language import Message, set_language, speaking, tr, tr_plural
from knn_helpers.support.page_language import TEMPLATE_GLOBALS, script_messages
from knn_helpers.support.saved_language import as_saved, from_saved

ROWS = "{count} row", "{count} rows"


def test_one_language_holds_for_every_thread_until_it_is_changed(translate):
    translate({"Row {row}": "第 {row} 行"})
    translate({"Row {row}": "第 {row} 列"}, "zh-TW")
    with speaking("zh_cn"), ThreadPoolExecutor() as pool:
        assert pool.submit(tr, "Row {row}", row=3).result() == "第 3 行"
        set_language("zh-TW")
        assert tr("Row {row}", row=3) == "第 3 列"
    assert tr("Row {row}", row=3) == "Row 3"
    with pytest.raises(ValueError, match="'fr'. Choose from en, zh-CN, zh-TW"):
        set_language("fr")


def test_a_missing_or_outdated_entry_shows_in_english(translate):
    translate({"Old": "旧", "Empty": "", "Good": "好", ROWS: ("",)}, outdated=["Old"])
    set_language("zh-CN")
    texts = ["Old", "Empty", "Good", "New {x}", ""]
    assert [tr(text) for text in texts] == ["Old", "Empty", "好", "New {x}", ""]
    assert [tr_plural(*ROWS, count) for count in (0, 1, 2)] == ["0 rows", "1 row", "2 rows"]


@pytest.mark.parametrize("text", ['"a" \\n \\', 'a\n\n#, fuzzy\nmsgid "b"\n', "\ta\u2028b\x0c "])
def test_awkward_text_is_read_as_babel_wrote_it(translate, text):
    translate({text: f"中{text}"})
    set_language("zh-CN")
    assert tr(text) == f"中{text}"


def test_plurals_follow_the_language(translate, monkeypatch):
    monkeypatch.setitem(language.LANGUAGES, "pl", "Polski")
    translate({ROWS: ("{count} 行",)})
    translate({ROWS: ("{count} wiersz", "{count} wiersze", "{count} wierszy")}, "pl")
    set_language("zh-CN")
    assert [tr_plural(*ROWS, count) for count in (1, 2)] == ["1 行", "2 行"]
    set_language("pl")
    assert [tr_plural(*ROWS, n) for n in (1, 22, 12)] == ["1 wiersz", "22 wiersze", "12 wierszy"]


def test_a_message_speaks_the_language_of_the_moment(translate):
    translate({"Right.": "对。", "{mark} k is {k}.": "{mark}k 是 {k}。"})
    set_language("zh-CN")
    right = Message("Right.")
    both = Message("{mark} k is {k}.", mark=right, k=3)
    assert (right, both) == ("Right.", "Right. k is 3.")
    assert str(both) == f"{both}" == str(pickle.loads(pickle.dumps(both))) == "对。k 是 3。"
    assert str(copy.deepcopy(both)) == "对。k 是 3。"
    assert Message("{mark} k is {k}.").format(mark="{x}", k=1) == "{x}k 是 1。"
    set_language("en")
    assert str(both) == "Right. k is 3."


def test_templates_and_scripts(translate, tmp_path):
    translate({"<b>{name}</b> won": "<b>{name}</b>赢了", "Hi {name}": "你好{name}", "Save": "保存"})
    set_language("zh-CN")
    jinja = Environment(autoescape=True)
    jinja.globals.update(TEMPLATE_GLOBALS)
    page = '{{ tr_html("<b>{name}</b> won", name=x) }} {{ tr("Hi {name}", name=x) }} {{ later }}'
    html = jinja.from_string(page).render(x="<i>", later=Message("Save"))
    assert html == "<b>&lt;i&gt;</b>赢了 你好&lt;i&gt; 保存"
    (tmp_path / "a.js").write_text('tr(\n  "Save"); tr("Say \\"no\\""); attr("id")')
    assert script_messages(tmp_path / "a.js") == {"Save": "保存", 'Say "no"': 'Say "no"'}


def test_the_file_runs_alone_on_the_standard_library(translate):
    translate({"Wait.": "请稍等。"})
    alone = language.LOCALE.parent / "support" / "language.py"
    alone.parent.mkdir()
    shutil.copy(language.__file__, alone)
    code = f"""
import runpy
language = runpy.run_path({str(alone)!r})
language["set_language"]("zh-CN")
assert language["tr"]("Wait.") == {ascii("请稍等。")}
"""
    assert subprocess.run([sys.executable, "-I", "-S", "-c", code]).returncode == 0


def test_a_saved_message_is_read_in_the_readers_language(translate):
    translate({"{share:.0%} of {rows}": "{rows}的{share:.0%}", "{n} rows": "{n} 列"}, "zh-TW")
    set_language("zh-CN")
    message = Message("{share:.0%} of {rows}", share=0.5, rows=Message("{n} rows", n="{n}"))
    saved = json.loads(json.dumps(as_saved(message)))
    assert from_saved(saved) == "50% of {n} rows"
    set_language("zh-TW")
    assert from_saved(saved) == "{n} 列的50%"
    assert from_saved(saved, mask=lambda typed: "…") == "… 列的…"
    assert from_saved(as_saved("{n} rows")) == "{n} rows"  # a teacher's own
    assert [from_saved(odd) for odd in (None, 3, ["a"], ["{a}", {"{a}": 3}])] == [None] * 4
