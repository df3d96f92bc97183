"""Coming back to a folder of lessons: what is said, what is opened, and what --upgrade carries."""

import ast
import errno
import io
import json
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import nbformat
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from knn_helpers import editions, launcher
from knn_helpers.launcher.carrying import carry_over
from knn_helpers.launcher.messages import BOTH_CHANGED
from knn_helpers.launcher.saved_lessons import checkpoint_of, read_saved_lesson
from knn_helpers.lesson_files import course as shipped_course
from knn_helpers.lesson_files import origins
from knn_helpers.lesson_files.cells import is_for_the_learner
from knn_helpers.lesson_files.names import name_in
from knn_helpers.support import files
from tests.awkward import posix_only
from tools.environments import ROOT

ONE, TWO, PROJECT = "01_one.ipynb", "02_two.ipynb", "project.ipynb"
CHANGED = "The course has changed"


def code(name, source, *tags):
    return new_code_cell(source, id=name, metadata={"tags": list(tags)} if tags else {})


def text(name, source, *tags):
    return new_markdown_cell(source, id=name, metadata={"tags": list(tags)} if tags else {})


OLD = {
    ONE: [
        text("name", "Name:", "learner-name"),
        code("imports", "import a"),
        text("prompt", "Old prompt", "exercise:vote"),
        code("vote", "def vote(): ...", "exercise:vote"),
        code("query", "query = 1"),
        code("ask", "check(...)", "exercise:ask"),
        code("file", "my_file = 'wine.csv'"),
        text("about", "Now read it."),
        code("model", "my_model = read(my_file)"),
        code("end", "show_progress(1)"),
    ],
    TWO: [text("two", "Lesson 2")],
}
NEW = {
    ONE: [
        text("name", "Your name:", "learner-name"),
        code("imports", "import a, b"),
        code("extra", "b.new()"),
        text("prompt", "New prompt", "exercise:vote"),
        code("vote", "def vote(labels): ...", "exercise:vote"),
        code("query", "query = 1"),
        code("ask", 'check("...")', "exercise:ask"),
        code("end", "show_progress(1)"),
    ],
    TWO: OLD[TWO],
    PROJECT: [code("file", "table = 'penguins.csv'", "learner-input")],
}


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path / "runtime"))
    return tmp_path / "my-lessons"


@pytest.fixture
def release(tmp_path, monkeypatch, home):
    """The learner has copies of a small course. Call this to ship another version of it."""
    monkeypatch.setattr(shipped_course, "HOME", tmp_path)
    (tmp_path / "notebooks").mkdir()

    def ship(version):
        origins.shipped.cache_clear()
        editions.shipped_edition.cache_clear()
        for name, cells in version.items():
            nbformat.write(new_notebook(cells=cells), tmp_path / "notebooks" / name)

    ship(OLD)
    launcher.main([str(home), "--copy-only"])
    return ship


@pytest.fixture
def start(home, capsys):
    def run(*options):
        capsys.readouterr()
        launcher.main([str(home), "--copy-only", *options])
        return capsys.readouterr().out

    return run


def edit(path, change):
    notebook = nbformat.read(path, as_version=4)
    change(notebook.cells)
    path.write_text(json.dumps(notebook), encoding="ascii")


def type_in(path, **sources):
    edit(path, lambda cells: [c.update(source=sources.get(c.id, c.source)) for c in cells])


def add(path, after, cell):
    edit(path, lambda cells: cells.insert([c.id for c in cells].index(after) + 1, cell))


def cells_of(path):
    notebook = json.loads(path.read_bytes())
    nbformat.validate(notebook)
    return nbformat.read(path, as_version=4).cells


def sources(path):
    return [cell.source for cell in cells_of(path)]


def everything_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_learner_is_told_when_the_course_changes_and_only_then(home, release, start):
    type_in(home / ONE, vote="def vote(): return 1", query="query = 2")
    assert start().splitlines() == [f"Your lessons are in {home}"]
    assert "nothing to upgrade" in start("--upgrade")
    release(NEW)
    assert CHANGED in start()
    start("--upgrade")
    assert start().splitlines() == [f"Your lessons are in {home / 'upgrade-1'}"]
    assert "nothing to upgrade" in start("--upgrade")


def test_an_untouched_copy_becomes_the_new_lesson(home, release, start):
    release(NEW)
    start("--upgrade")
    for name, cells in NEW.items():
        assert sources(home / "upgrade-1" / name) == [cell.source for cell in cells]


def test_answers_edits_and_added_cells_are_carried_twice(home, release, start):
    verdict = new_output("display_data", {"text/plain": "Right"}, metadata={"verdict": "right"})
    type_in(home / ONE, name="Name: 李", vote="mine", query="query = 2", imports="import a, c")
    edit(home / ONE, lambda cells: cells[3].update(outputs=[verdict]))
    add(home / ONE, "vote", code("same-as-a-lesson-cell", "show_progress(1)"))
    edit(home / ONE, lambda cells: cells.insert(0, text("top", "My notes")))
    before = everything_in(home)
    expected = ["My notes", "Name: 李", "import a, b", BOTH_CHANGED, "import a, c", "b.new()"]
    expected += ["New prompt", "mine", "show_progress(1)", "query = 2", 'check("...")']
    expected += ["show_progress(1)"]
    for number, came_from in [(1, f"../{ONE}"), (2, f"../upgrade-1/{ONE}")]:
        release({**NEW, TWO: [text("two", f"Version {number}")]})
        start("--upgrade")
        new = home / f"upgrade-{number}" / ONE
        assert sources(new) == expected
        answer = cells_of(new)[7]
        assert answer.outputs == [verdict]
        assert answer.metadata == {
            "deletable": False,
            "tags": ["exercise:vote", "raises-exception"],
        }
        upgraded = nbformat.read(new, as_version=4).metadata.knn_upgrade
        assert (upgraded["number"], upgraded["from"]) == (number, came_from)
        assert everything_in(home).items() >= before.items()
        before = everything_in(home)


def test_work_in_a_part_that_moved_still_runs_and_is_shown_in_its_new_place(home, release, start):
    type_in(home / ONE, file="my_file = 'birds.csv'")
    release(NEW)
    start("--upgrade")
    note, *kept, _ = sources(home / "upgrade-1" / ONE)[-4:]
    assert f"]({PROJECT})" in note
    assert kept == ["my_file = 'birds.csv'", "my_model = read(my_file)"]
    own, recalled = sources(home / "upgrade-1" / PROJECT)
    assert own == "table = 'penguins.csv'" and "my_file = 'birds.csv'" in recalled
    assert start("--which") == f"upgrade-1/{ONE}\n"


@pytest.mark.parametrize(("added", "kept"), [("my_model.k", True), ("1 + 1", False)])
def test_removed_code_is_kept_only_if_an_added_cell_needs_it(home, release, start, added, kept):
    add(home / ONE, "model", code("mine", added))
    release(NEW)
    start("--upgrade")
    new = sources(home / "upgrade-1" / ONE)
    assert added in new and ("my_model = read(my_file)" in new) == kept


def test_an_answer_never_lands_in_another_exercise(home, release, start):
    type_in(home / ONE, vote="mine")
    release({ONE: [code("vote", "other", "exercise:other"), code("v2", "start", "exercise:vote")]})
    start("--upgrade")
    assert sources(home / "upgrade-1" / ONE) == ["other", "mine"]


def test_a_copy_that_lost_its_ids_and_its_record_is_still_understood(home, start):
    notebook = json.loads((ROOT / "tests/released/0.1.0/01_movies.ipynb.json").read_bytes())
    notebook["nbformat_minor"] = 0
    for cell in notebook["cells"]:
        if cell.pop("id") == "movies-053":
            cell["source"] = "mine"
    home.mkdir()
    (home / "lesson.ipynb").write_text(json.dumps(notebook))
    old = read_saved_lesson(home / "lesson.ipynb")
    carried = [cell.source for cell in carry_over(old, old.typed()).cells]
    blank = nbformat.read(shipped_course.lesson_paths()[0], as_version=4).cells
    assert carried == [
        "mine"
        if c.cell_type == "code" and "exercise:vote" in c.metadata.get("tags", [])
        else c.source
        for c in blank
    ]


STEPS = st.sampled_from(["type", "add", "paste", "delete", "move", "merge", "change type"])


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(STEPS, st.integers(0, 99)), max_size=8))
def test_nothing_typed_is_ever_lost(home, release, steps):
    release(NEW)
    old = read_saved_lesson(home / ONE)
    cells = old.notebook.cells
    for number, (step, place) in enumerate(steps):
        place %= len(cells)
        cell, word = cells[place], f"<{number}>"
        if step == "type":
            cell.source += word
        elif step in ("add", "paste"):
            tags = cell.metadata.get("tags", []) if step == "paste" else []
            cells.insert(place, code(f"added-{number}", word, *tags))
        elif step == "delete":
            cells.pop(place)
        elif step == "move":
            cells.append(cells.pop(place))
        elif step == "merge":
            cell.update(
                id=f"merged-{number}", source=f"{cell.source}\n{cells.pop(place - 1).source}"
            )
        else:
            make = text if cell.cell_type == "code" else code
            cells[place] = make(cell.id, cell.source, *cell.metadata.get("tags", []))
    new = carry_over(old, old.typed())
    nbformat.validate(new)
    for word in (f"<{number}>" for number in range(len(steps))):
        assert sum(word in c.source for c in new.cells) == sum(word in c.source for c in cells)
    ids = [cell.id for cell in NEW[ONE]]
    assert [cell.id for cell in new.cells if cell.id in ids] == ids


def test_own_files_and_work_in_a_fresh_copy_come_too(home, release, start):
    type_in(home / ONE, query="read('tables/a.dat')")
    start("--fresh")
    type_in(home / "01_one_fresh1.ipynb", vote="second try")
    start("--fresh")
    (home / "tables").mkdir()
    for name in "birds.CSV", "tables/a.dat", "photo.png":
        (home / name).write_text(name)
    nbformat.write(new_notebook(cells=[code("own", "1")]), home / "own.ipynb")
    release(NEW)
    assert "birds.CSV, own.ipynb, photo.png, tables" in start("--upgrade")
    new = home / "upgrade-1"
    own = {"01_one_fresh1.ipynb", "birds.CSV", "own.ipynb", "photo.png", "tables"}
    assert {path.name for path in new.iterdir()} == {*NEW, *own}
    assert (new / "tables/a.dat").read_text() == "tables/a.dat"
    assert "second try" in sources(new / "01_one_fresh1.ipynb")


def test_no_text_is_rewritten_and_a_path_that_falls_short_is_named_once(home, release, start):
    mine = "print('../ means the parent'), read('../up.csv')"
    type_in(home / ONE, vote=mine)
    (home / "mine.py").write_bytes(b"# caf\xe9\r\nbirds = open('../birds.csv').read()\r\n")
    nbformat.write(new_notebook(cells=[code("own", 'Path("..")')]), home / "own.ipynb")
    advice = [
        f"  {name} is now one folder deeper. If {path} in it is a path, make it ../{path}"
        for name, path in [(ONE, "../up.csv"), ("mine.py", "../birds.csv"), ("own.ipynb", "..")]
    ]
    for number, expected in (1, advice), (2, []):  # The second folder is no deeper than the first.
        release({**NEW, TWO: [text("two", f"Version {number}")]})
        assert [line for line in start("--upgrade").splitlines() if "deeper" in line] == expected
        new = home / f"upgrade-{number}"
        answer, note, following = sources(new / ONE)[4:7]
        assert (answer, following) == (mine, "query = 1") and "`../../up.csv`" in note
        for name in "mine.py", "own.ipynb":
            assert (new / name).read_bytes() == (home / name).read_bytes()


@pytest.mark.parametrize("name", ["birds.csv", "mine.py", "tables/a.csv"])
def test_a_file_that_cannot_be_read_is_named_and_the_rest_is_upgraded(
    home, release, start, monkeypatch, name
):
    def refusing(real):  # chmod would not stop root
        def open_file(path, *arguments, **options):
            if str(path) == str(home / name):
                raise PermissionError(errno.EACCES, "Permission denied", str(path))
            return real(path, *arguments, **options)

        return open_file

    type_in(home / ONE, vote="read('tables/b.csv')")
    (home / "tables").mkdir()
    (home / name).touch(), (home / "tables/b.csv").touch()
    release(NEW)
    monkeypatch.setattr(shutil, "copy2", refusing(shutil.copy2))
    monkeypatch.setattr(Path, "read_text", refusing(Path.read_text))
    assert f"{home / name} cannot be read, so it was not copied" in start("--upgrade")
    assert (home / "upgrade-1/tables/b.csv").exists() and not (home / "upgrade-1" / name).exists()


@posix_only
def test_what_was_private_stays_private(home, release, start):
    def mode(path):
        return path.stat().st_mode & 0o777

    type_in(home / ONE, vote="read('tables/a.csv')", file="quoted in the project")
    checkpoint_of(home / ONE).parent.mkdir()
    shutil.copy(home / ONE, checkpoint_of(home / ONE))
    (home / "tables").mkdir(mode=0o700)
    (home / "mine.py").touch(mode=0o400)
    (home / "link.csv").symlink_to("../secret.csv")
    (home / ONE).chmod(0o600), (home / TWO).chmod(0o640)
    release(NEW)
    start("--upgrade")
    new = home / "upgrade-1"
    modes = {ONE: 0o600, PROJECT: 0o600, TWO: 0o640, "tables": 0o700, "mine.py": 0o400}
    assert {name: mode(new / name) for name in modes} == modes
    assert mode(checkpoint_of(new / ONE)) == 0o600 and mode(new) == mode(home)
    assert (new / "link.csv").readlink() == home.parent.resolve() / "secret.csv"

    new.chmod(0o700)
    release({TWO: [text("two", "Changed")]})
    start("--upgrade")
    assert mode(home / "upgrade-2") == 0o700
    (home / "upgrade-2" / ONE).write_bytes(b"")
    start()
    assert [mode(path) for path in home.glob("upgrade-2/*_checkpoint_*")] == [0o600]


def test_a_teachers_table_arrives_at_any_start_and_replaces_nothing(home, release, start, tmp_path):
    shipped = tmp_path / "notebooks"
    (shipped / "text").mkdir()
    for name in "birds.csv", "bees.npy", ".hidden", "~$birds.xlsx", "text/01_one.md":
        (shipped / name).write_bytes(b"the teacher's")
    launcher.main([str(tmp_path / "newcomer"), "--copy-only"])
    assert {path.name for path in tmp_path.glob("newcomer/*")} == {
        ONE,
        TWO,
        "birds.csv",
        "bees.npy",
    }

    (home / "bees.npy").write_bytes(b"mine")
    printed = start()
    assert "birds.csv: copied" in printed and "bees.npy is not the same as the course's" in printed
    (shipped / "ants.csv").write_bytes(b"new")
    release(NEW)
    start("--upgrade")
    for folder in home, home / "upgrade-1":
        assert (folder / "birds.csv").read_bytes() == b"the teacher's"
        assert (folder / "bees.npy").read_bytes() == b"mine"
    assert (home / "upgrade-1/ants.csv").read_bytes() == b"new"


@pytest.mark.parametrize("has_ids", [True, False])
def test_a_new_notebook_arrives_and_changes_nothing(home, release, start, tmp_path, has_ids):
    type_in(home / ONE, vote="mine")
    before = everything_in(home)
    notebook = new_notebook(cells=[code("a", "1"), code("b", "1")])
    for cell in [] if has_ids else notebook.cells:
        del cell["id"]
    (tmp_path / "notebooks/04_new.ipynb").write_text(json.dumps(notebook))
    assert start().splitlines()[1:] == ["  04_new.ipynb: copied."]
    origins.shipped.cache_clear()
    assert start().splitlines()[1:] == []
    assert sources(home / "04_new.ipynb") == ["1", "1"]
    assert everything_in(home).items() >= before.items()


@pytest.mark.parametrize(
    ("typed", "name", "quoted"),
    [
        ("**Name:** ...\n\n*Double-click here.*", "...", False),
        ("**Name:** Ann O'Lee\n\n*Double-click here.*", "Ann O'Lee", False),
        ("**Name:** 张三\nClass 3\n\n*Double-click here.*", "张三", True),
        ("**Name:** ...\n\n*Double-click here.* Ann", "...", True),
        ("**Name:** a b c d e f g h i\n\n*Double-click here.*", "...", True),
    ],
)
def test_a_name_goes_from_markdown_into_code(home, release, start, typed, name, quoted):
    release({"03_a.ipynb": [text("n", "**Name:** ...\n\n*Double-click here.*", "learner-name")]})
    start()
    type_in(home / "03_a.ipynb", n=typed)
    release({"03_a.ipynb": [code("n", "# Name: ...\n# Click here.", "learner-name")]})
    start("--upgrade")
    line, *notes = cells_of(home / "upgrade-1/03_a.ipynb")
    assert (line.cell_type, line.source) == ("code", f"# Name: {name}\n# Click here.")
    assert "raises-exception" in line.metadata.tags
    assert [typed in note.source for note in notes] == [True] * quoted


def test_a_lost_cell_is_named_and_given_back(home, release, start):
    type_in(home / ONE, vote="mine")
    edit(home / ONE, lambda cells: cells.pop(4))
    assert f"{ONE} has lost" in start()
    assert "has lost" not in start("--upgrade")
    assert sources(home / "upgrade-1" / ONE)[3:5] == ["mine", "query = 1"]


def test_a_start_lands_on_the_lesson_last_worked_on(home, release, start):
    assert start("--which") == f"{ONE}\n"
    type_in(home / ONE, vote="mine")
    checkpoint_of(home / TWO).parent.mkdir()
    shutil.copy(home / TWO, checkpoint_of(home / TWO))  # opened and run, with nothing typed
    os.utime(home / ONE, (2e8, 2e8))
    os.utime(home / TWO, (3e8, 3e8))
    release(NEW)
    start()  # delivers the project, which is now the newest file
    assert start("--which") == f"{TWO}\n"
    start("--upgrade")
    assert start("--which") == f"upgrade-1/{TWO}\n"


def test_going_on_in_an_old_copy_is_pointed_out(home, release, start):
    release(NEW)
    type_in(home / ONE, vote="first", query="read('../up.csv')")
    start("--upgrade")
    os.utime(home / ONE, (4e9, 4e9))  # as when a folder is copied
    type_in(home / "upgrade-1" / ONE, vote="better")
    assert "old copy" not in start()
    type_in(home / ONE, vote="late")
    type_in(home / "upgrade-1" / TWO, two="saved later still")
    assert f"old copy {home / ONE} has work" in start()
    type_in(home / "upgrade-1" / ONE, vote="late")
    assert "old copy" not in start()


def test_work_saved_late_in_an_old_copy_is_carried_and_neither_side_loses(home, release, start):
    type_in(home / ONE, vote="half", ask="first")
    add(home / ONE, "query", code("draft", "a = 1"))
    start("--fresh")
    release(NEW)
    printed = start("--upgrade")
    assert "that you had saved" in printed and "still open" in printed
    verdict = new_output("display_data", {"text/plain": "Right"}, metadata={"verdict": "right"})
    add(home / ONE, "draft", code("added", "b = a"))
    type_in(home / ONE, name="Name: Ann", vote="whole", ask="old side", draft="a = 2")
    edit(home / ONE, lambda cells: cells[3].update(outputs=[verdict]))
    type_in(home / "01_one_fresh1.ipynb", vote="in the spare")
    type_in(home / "upgrade-1" / ONE, ask="new side", query="query = 2")
    before = everything_in(home)

    assert "old copy" not in start("--upgrade")
    new = home / "upgrade-2"
    *cells, quote, _ = sources(new / ONE)
    assert cells[0] == "Name: Ann" and "\nold side\n" in quote
    assert cells[4:] == ["whole", "query = 2", "a = 2", "b = a", "new side"]
    assert cells_of(new / ONE)[4].outputs == [verdict]
    assert "in the spare" in sources(new / "01_one_fresh1.ipynb")
    assert everything_in(home).items() >= before.items()
    type_in(new / ONE, vote="better still")
    assert "nothing to upgrade" in start("--upgrade")


def test_a_lesson_that_was_thrown_away_to_begin_again_stays_blank(home, release, start):
    type_in(home / ONE, vote="mine")
    release(NEW)
    start("--upgrade")
    (home / "upgrade-1" / ONE).unlink()
    assert "old copy" not in start() and "nothing to upgrade" in start("--upgrade")


@pytest.mark.parametrize("version", ["0.1.0", "0.2.0"])
def test_the_stored_copies_of_each_release_upgrade_whole(home, start, version):
    home.mkdir()
    answers = {}
    for stored in (ROOT / "tests/released" / version).glob("*.ipynb.json"):
        notebook = nbformat.read(stored, as_version=4)
        for cell in notebook.cells:
            if "learner-name" in cell.metadata.get("tags", []):
                cell.source = cell.source.replace("...", "Ann Lee", 1)
            elif is_for_the_learner(cell):
                cell.source += f"\n# mine in {cell.id}"
                if cell.cell_type == "code":
                    cell.outputs = [new_output("display_data", metadata={"verdict": cell.id})]
                answers.setdefault(stored.stem, []).append(cell)
        nbformat.write(notebook, home / stored.stem)
    assert len(answers) >= 3 and CHANGED not in start("--upgrade")
    for name, typed in answers.items():
        cells = cells_of(home / "upgrade-1" / name)
        outputs = {cell.source: cell.get("outputs") for cell in cells}
        assert all(outputs[cell.source] == cell.get("outputs") for cell in typed)
        [line] = [cell for cell in cells if "learner-name" in cell.metadata.get("tags", [])]
        assert name_in([line]) == ("Ann Lee" if version == "0.2.0" else "")
        assert line.cell_type == "markdown" or not ast.parse(line.source).body
        assert not any("**Name:**" in cell.source for cell in cells if cell is not line)
        lesson = cells_of(ROOT / "notebooks" / name)
        assert {cell.id for cell in lesson} <= {cell.id for cell in cells}
    assert "nothing to upgrade" in start("--upgrade")


def test_a_learners_own_notebook_is_not_taken_for_a_lesson_of_its_name(home, release, start):
    nbformat.write(new_notebook(cells=[code("own", "read('data/a.dat')")]), home / PROJECT)
    (home / "data").mkdir(), (home / "homework").mkdir(), (home / "data/a.dat").write_text("1")
    release(NEW)
    assert f"{PROJECT} is not the same as the course's" in start()
    printed, new = start("--upgrade"), home / "upgrade-1"
    assert "there: data, project_mine.ipynb" in printed and "yourself: homework" in printed
    assert sources(new / "project_mine.ipynb") == ["read('data/a.dat')"]
    assert sources(new / PROJECT) == [NEW[PROJECT][0].source] and (new / "data/a.dat").exists()


@pytest.mark.parametrize("content", [b"", b"\xff", b"[]", b'{"nbformat": 4, "cells": [{}]}'])
def test_a_damaged_notebook_is_called_damaged_and_stops_an_upgrade(home, release, start, content):
    (home / ONE).write_bytes(content)
    assert f"{ONE} is damaged" in start() and "no checkpoint" in start()
    release(NEW)
    with pytest.raises(SystemExit, match="Nothing was upgraded"):
        start("--upgrade")
    assert (home / ONE).read_bytes() == content and not (home / "upgrade-1").exists()


@pytest.mark.parametrize("backup", [".ipynb_checkpoints/01_one-checkpoint.ipynb", f".~{ONE}"])
def test_a_damaged_notebooks_checkpoint_is_put_in_sight(home, release, start, backup):
    type_in(home / ONE, vote="mine")
    (home / backup).parent.mkdir(exist_ok=True)
    shutil.copy(home / ONE, home / backup)
    (home / ONE).write_bytes((home / ONE).read_bytes()[:100])
    start()
    printed = start()
    [visible] = home.glob("01_one_checkpoint*")
    assert str(Path(backup)) in printed and visible.name in printed and "mine" in sources(visible)


@pytest.fixture
def released_copies(home, tmp_path):
    """Copies that the first release's own launcher made."""
    archive = subprocess.run(["git", "archive", "fbe1a39"], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("this checkout does not have the first release's commit")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as tree:
        tree.extractall(tmp_path / "release", filter="data")
    command = [sys.executable, "-m", "knn_helpers.launcher", home, "--copy-only"]
    subprocess.run(command, cwd=tmp_path / "release", check=True)


@pytest.mark.slow
def test_the_first_releases_copies_upgrade_after_a_kill_and_run(home, released_copies, start):
    answer = 'EXERCISES["argsort"].check([1, 2, 0])'
    own_file = 'my_file, my_label = "birds.csv", -1\nmine = knn.read_table(my_file, label=my_label)'
    type_in(home / "01_movies.ipynb", **{"movies-036": answer})
    type_in(home / "03_iris.ipynb", **{"iris-074": own_file})
    shutil.copy(files.data_path("iris.csv"), home / "birds.csv")
    before = everything_in(home)
    die = (
        "import os; from knn_helpers.launcher import main; os.utime = lambda *_, **__: os._exit(9)"
    )
    command = [sys.executable, "-c", f"{die}; main()", home, "--copy-only", "--upgrade"]
    assert subprocess.run(command).returncode == 9
    assert CHANGED in start() and not list(home.glob("upgrade*"))

    assert CHANGED not in start("--upgrade")
    assert everything_in(home).items() >= before.items()
    new = home / "upgrade-1"
    movies, dating, _ = shipped_course.lesson_paths()
    assert sources(new / dating.name) == sources(dating)
    assert set(sources(new / movies.name)) - set(sources(movies)) == {answer}
    assert len(sources(new / movies.name)) == len(sources(movies))
    iris = nbformat.read(new / "03_iris.ipynb", as_version=4)
    assert own_file in [cell.source for cell in iris.cells]
    NotebookClient(iris, timeout=300, force_raise_errors=True).execute(cwd=new)
