"""knn-lessons --language, on the real lessons, with made-up catalogues."""

import json
import re
import shutil
import subprocess
import sys
from contextlib import nullcontext

import nbformat
import pytest
from jupyterlab_server.config import get_page_config
from nbformat.v4 import new_code_cell

from knn_helpers import editions, launcher
from knn_helpers.launcher.saved_lessons import lesson_folders
from knn_helpers.lesson_files.course import notebook_paths
from knn_helpers.lesson_files.marks import answers_in, counted
from knn_helpers.lesson_files.names import name_in
from knn_helpers.support import language
from tests.awkward import ASCII_LOCALE
from tests.report.handing_in import cell_of, work
from tools.environments import ROOT

LESSON = notebook_paths()[0]


@pytest.fixture
def home(tmp_path, monkeypatch, made_up_words):
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path / "runtime"))
    monkeypatch.setenv("LC_ALL", "C")
    return tmp_path / "my-lessons"


@pytest.fixture
def start(home, capsys):
    def run(*options):
        launcher.main([str(home), "--copy-only", *options])
        return capsys.readouterr().out.replace(str(home), "")

    return run


def in_use(home):
    return nbformat.read(lesson_folders(home)[-1] / LESSON.name, as_version=4)


def save(home, notebook, folder=None):
    nbformat.write(notebook, (folder or lesson_folders(home)[-1]) / LESSON.name)


def cell_with(notebook, text):
    return next(c for c in notebook.cells if c.cell_type == "code" and text in c.source)


def notebooks(home):
    return {path: path.read_bytes() for path in home.rglob("*.ipynb")}


def do_some_work(notebook):
    name = cell_with(notebook, "# Name: ...")
    name.source = name.source.replace("...", "张三", 1)
    answered = nbformat.reads(json.dumps(work()), as_version=4)
    for exercise in "distances", "nearest":
        old = cell_of(answered, exercise)
        cell_of(notebook, exercise).update(source=old.source, outputs=old.outputs)
    cell_with(notebook, "import knn_helpers").source += "\nimport math  # mine"
    notebook.cells.append(new_code_cell("mine = 1", id="mine"))
    return notebook


def test_the_choice_is_remembered(start, home):
    printed = start("--language", "zh_tw")
    assert "繁文" in printed and "copied" not in printed
    assert json.loads((home / ".knn-language.json").read_bytes()) == {
        "version": 1,
        "language": "zh-TW",
    }
    for path in notebooks(home):
        path.unlink()
    assert start() == printed
    assert in_use(home) == editions.learner_edition(LESSON, "zh-TW")
    before = notebooks(home)
    for option in "--upgrade", "--fresh", "--language=zh-TW":
        start(option)
    assert notebooks(home) == before


@pytest.mark.parametrize("stored", ["", "[]", '{"version": 2, "language": "zh-TW"}'])
def test_with_no_readable_choice_the_lessons_tell(start, home, stored):
    start("--language=zh-CN")
    (home / ".knn-language.json").write_text(stored)
    assert start().count("\n") == 1 and "简文" in start()


def test_work_goes_through_every_language_and_back(start, home):
    start()
    first = do_some_work(in_use(home))
    save(home, first)
    for code, label in ("zh-CN", "姓名："), ("zh-TW", "名字："), ("en", "Name: "):
        before = notebooks(home)
        start("--language", code)
        assert before.items() < notebooks(home).items()
        now = in_use(home)
        marks = counted(answers_in(now.cells))
        assert (marks["distances"].mark, marks["nearest"].mark) == ("wrong", "right")
        assert name_in(now.cells) == "张三" and cell_with(now, f"# {label}张三")
        assert [cell.id for cell in now.cells] == [cell.id for cell in first.cells]
        text = "\n".join(cell.source for cell in now.cells)
        assert re.findall(r'set_language\("(.*)"', text) == [code] * (code != "en")
        assert start().count("\n") == 1  # nothing is outdated, lost or late
    assert [cell.source for cell in now.cells] == [cell.source for cell in first.cells]


def test_a_copied_import_cell_does_not_bring_its_language_back(start, home):
    start("--language=zh-CN")
    notebook = in_use(home)
    notebook.cells.append(new_code_cell(cell_with(notebook, "set_language").source))
    save(home, notebook)
    start("--language=en")
    assert "import knn_helpers" in in_use(home).cells[-1].source
    assert "set_language" not in str(in_use(home).cells)


def test_a_learners_own_language_line_is_only_typing(start, home):
    start()
    notebook = in_use(home)
    notebook.cells.append(new_code_cell('knn.set_language("zh-CN")'))
    save(home, notebook)
    assert "nothing to upgrade" in start("--upgrade")


def test_work_saved_late_in_the_old_language_is_carried(start, home):
    start()
    late = do_some_work(in_use(home))
    start("--language=zh-CN")
    save(home, late, home)
    start("--upgrade")
    now = in_use(home)
    assert [cell.id for cell in now.cells] == [cell.id for cell in late.cells]
    assert now.cells[0] == editions.learner_edition(LESSON, "zh-CN").cells[0]
    assert name_in(now.cells) == "张三"
    assert counted(answers_in(now.cells))["nearest"].mark == "right"


def test_a_refused_change_is_not_remembered(start, home, monkeypatch):
    start()
    before = sorted(home.iterdir())
    monkeypatch.setattr(launcher, "running_course", lambda _: nullcontext({"pid": 1}))
    with pytest.raises(SystemExit, match="简文"):
        start("--language=zh-CN")
    assert sorted(home.iterdir()) == before


@pytest.mark.parametrize(
    "system, mention",
    [
        ("zh_CN.UTF-8", ["zh-CN"]),
        ("zh_HK.UTF-8", ["zh-TW"]),
        ("Chinese (Simplified)_China.936", ["zh-CN"]),
        ("Chinese (Traditional)_Taiwan.950", ["zh-TW"]),
        ("en_HK.UTF-8", []),
    ],
)
def test_a_chinese_system_hears_of_the_option_once(start, monkeypatch, system, mention):
    monkeypatch.setenv("LC_ALL", system)
    assert re.findall(r"文 --language (\S+)", start()) == mention
    assert "--language" not in start()


def test_jupyterlab_gets_the_menus_and_the_notices(tmp_path, made_up_words):
    folder = launcher.write_lab_settings(tmp_path / "settings", "zh-TW")
    overrides = json.loads((folder / "overrides.json").read_bytes())
    page = get_page_config([], str(folder))
    assert overrides["@jupyterlab/translation-extension:plugin"] == {"locale": "zh_TW"}
    assert overrides["@jupyterlab/docmanager-extension:plugin"] == {"autosaveInterval": 5}
    assert (
        dict(page["knnMessages"])["Do it anyway"] == "繁文 繁文 繁文" and page["disabledExtensions"]
    )


def test_course_py_speaks_before_anything_is_installed(tmp_path, start):
    start("--language=zh-TW")
    shutil.copy(ROOT / "course.py", tmp_path)
    shutil.copytree(ROOT / "knn_helpers/support", tmp_path / "knn_helpers/support")
    shutil.copytree(language.LOCALE, tmp_path / "knn_helpers/locale")

    def course(*arguments):
        command = [sys.executable, "-S", "course.py", *arguments]
        run = subprocess.run(command, cwd=tmp_path, env=ASCII_LOCALE, capture_output=True)
        return (run.stdout + run.stderr).decode()

    assert "繁文" in course("--help")
    assert "简文" in course("--language", "zh-CN", "--help")
    assert "no language called 'fr'" in course("--language=fr")
    assert not (tmp_path / ".venv").exists()
