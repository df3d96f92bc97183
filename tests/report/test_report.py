"""knn-report, on notebooks that a real run saved, laid out as teachers receive them."""

import csv
import io
import json
import re
import subprocess
import sys
import zipfile
from html.parser import HTMLParser
from pathlib import Path

import nbformat
import pytest

from knn_helpers.exercises import EXERCISES, LESSONS, Question, WriteFunction, add_lesson
from knn_helpers.lesson_files.fingerprints import code_fingerprint
from knn_helpers.report import files, main
from tools.environments import ROOT

SAVED = Path(__file__).parents[1] / "saved" / "verdicts_version_1.ipynb.json"
MARKS = {
    "distances": "wrong",
    "argsort": "wrong",
    "nearest": "right",
    "vote": "wrong",
    "one_row_one_vote": "error",  # a letter with no quotes
    "classify": "right",  # but for its distances and its vote
    "border": "not tried",
    "tie_breaking": "right",
    "manhattan": "error",  # an endless loop, stopped
}


def cell_of(notebook, name):
    cells = (cell for cell in notebook["cells"] if cell["cell_type"] == "code")
    return next(cell for cell in cells if f"exercise:{name}" in cell["metadata"].get("tags", []))


def verdict_of(notebook, name):
    return cell_of(notebook, name)["outputs"][-1]["metadata"]["knn_verdict"]


def work(name="...", right=(), upgrade=0):
    notebook = json.loads(SAVED.read_bytes())
    notebook["cells"][0]["source"][0] = f"**Name:** {name}\n"
    for exercise in right:
        verdict_of(notebook, exercise).update(mark="right", mistakes=[])
    if upgrade:
        notebook["metadata"]["knn_upgrade"] = {"number": upgrade, "from": "../01_movies.ipynb"}
    return notebook


def retyped(notebook, name, code):
    """As if the cell had been run with this code, and had the same verdict."""
    cell_of(notebook, name)["source"] = code
    verdict_of(notebook, name)["code"] = code_fingerprint(code)
    return notebook


def shipped(name="01_movies"):
    return (ROOT / "notebooks" / f"{name}.ipynb").read_bytes()


def second_lesson(name="..."):
    notebook = work(name)
    notebook["cells"] = [notebook["cells"][0], cell_of(notebook, "tie_breaking")]
    verdict_of(notebook, "tie_breaking")["exercise"] = "odd_k"
    notebook["cells"][1]["metadata"]["tags"] = ["exercise:odd_k"]
    return retyped(notebook, "odd_k", 'EXERCISES["odd_k"].check("b")')


def as_bytes(content):
    return content if isinstance(content, bytes) else json.dumps(content).encode()


def zipped(handed_in):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in handed_in.items():
            archive.writestr(name, as_bytes(content))
    return packed.getvalue()


class Report(HTMLParser):
    def __init__(self, out, printed):
        super().__init__()
        self.printed, self.tags, self.text = printed, set(), ""
        self.page = (out / "report.html").read_text(encoding="utf-8")
        self.feed(self.page)
        self.projected, self.names = " ".join(self.text.split()).split("Names and files.")
        with (out / "scores.csv").open(encoding="utf-8-sig", newline="") as table:
            rows = list(csv.DictReader(table))
        self.rows = {row["learner"]: row for row in rows}
        assert len(self.rows) == len(rows)
        self.totals = {name: int(row["lesson 1 total"]) for name, row in self.rows.items()}
        self.warnings = printed.splitlines()[:-3]

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def report(tmp_path, capsys):
    def make(handed_in):
        source = tmp_path / ("class.zip" if isinstance(handed_in, bytes) else "class")
        for name, content in (
            {"": handed_in} if isinstance(handed_in, bytes) else handed_in
        ).items():
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            (source / name).write_bytes(as_bytes(content))

        def everything_else():
            paths = [path for path in tmp_path.rglob("*") if path.parent.name != "out"]
            return {path: path.read_bytes() for path in paths if path.is_file()}

        before = everything_else()
        main([str(source), "--out", str(tmp_path / "out")])
        assert everything_else() == before
        return Report(tmp_path / "out", capsys.readouterr().out)

    return make


def test_the_saved_example_of_version_1_is_read(report, tmp_path):
    row = report({"Learner 07.ipynb": SAVED.read_bytes()}).rows["Learner 07"]
    assert list(row) == ["learner", *(f"lesson {n} total" for n in (1, 2, 3)), *EXERCISES]
    assert {name: row[name] for name in MARKS} == MARKS
    assert (row["lesson 1 total"], row["lesson 2 total"], row["minmax"]) == ("3", "0", "not tried")
    assert (tmp_path / "out/scores.csv").read_bytes().startswith(b'\xef\xbb\xbf"learner",')


def test_a_misunderstanding_comes_before_an_equally_common_typing_slip(report):
    first, second = work(right=["distances", "argsort"]), work(right=["distances", "argsort"])
    verdict_of(first, "vote").update(mark="error", mistakes=[{"id": "syntax", "advice": "Typo."}])
    top = report({"a.ipynb": first, "b.ipynb": second}).projected.split("Every exercise")[0]
    assert top.index("vote: count the votes") < top.index("one_row_one_vote")
    assert "Typo." not in top
    verdict_of(second, "manhattan").update(mark="wrong")
    verdict_of(first, "manhattan").update(mark="wrong")
    top = report({"a.ipynb": first, "b.ipynb": second}).projected
    assert top.index("manhattan") < top.index("vote: count the votes")


def test_the_worst_come_first_with_their_mistakes_counted_once(report):
    handed_in = {
        f"Learner {n:02}.ipynb": work(right=["distances"] * (n > 11)) for n in range(1, 14)
    }
    for notebook in list(handed_in.values())[:5]:
        for name in "argsort", "vote", "one_row_one_vote", "manhattan":
            verdict_of(notebook, name).update(mark="right", mistakes=[])
    verdict_of(handed_in["Learner 01.ipynb"], "distances")["mistakes"][0]["advice"] = "Reworded."
    made = report(handed_in)
    assert "Teach these again distances: measure every distance. 11 of 13" in made.projected
    assert made.projected.count("11 × You summed down the columns.") == 1
    assert "squares.sum(axis=0)" in made.projected and "expected: [5, 1," in made.projected
    assert EXERCISES["distances"].teach_again.replace("`", "") in made.projected
    assert "8 × You chose: [1, 2, 0]. Those are ranks" in made.projected
    assert (
        "classify, 13 failed only through" in made.projected and "classify:" not in made.projected
    )
    assert "Learner 0" not in made.projected and "Learner 13" in made.names


def test_a_verdict_older_than_its_code_is_not_run(report):
    notebook = work()
    for name in "nearest", "vote", "one_row_one_vote":
        cell_of(notebook, name)["source"].insert(0, "x = 1\n")
    cell_of(notebook, "tie_breaking")["source"].append("  \r\n\r\n")
    cell_of(notebook, "classify")["outputs"] = []
    cell_of(notebook, "border")["outputs"] = []
    row = report({"a.ipynb": notebook}).rows["a"]
    assert {row[name] for name in ("nearest", "vote", "one_row_one_vote", "classify")} == {
        "not run"
    }
    assert (row["tie_breaking"], row["border"]) == ("right", "not tried")


def test_the_released_versions_answers_are_called_not_run(report):
    released = {
        path.name: json.loads(path.read_bytes()) for path in ROOT.glob("tests/released/*.json")
    }
    first = released["01_movies.ipynb.json"]
    cell_of(first, "argsort")["source"] = 'EXERCISES["argsort"].check("c")'
    cell_of(first, "vote")["source"] = "def vote(labels"
    cell_of(first, "vote")["outputs"] = [{"output_type": "error", "ename": "SyntaxError"}]
    row = report({f"a/{name}": each for name, each in released.items()}).rows["a"]
    tried = {name: row[name] for name in EXERCISES if row[name] != "not tried"}
    assert tried == {"argsort": "not run", "vote": "error"}


def test_a_newer_or_spoilt_verdict_is_not_run(report):
    notebook = work()
    verdict_of(notebook, "nearest")["version"] = 2
    verdict_of(notebook, "vote")["mistakes"] = [{"id": [], "advice": 3}]
    verdict_of(notebook, "tie_breaking")["a new field"] = 1
    made = report({"a.ipynb": notebook})
    marks = [made.rows["a"][name] for name in ("nearest", "vote", "tie_breaking")]
    assert marks == ["not run", "not run", "right"] and "newer version" in made.printed


def test_a_right_answer_in_a_cell_of_their_own_counts(report):
    notebook = work()
    notebook["cells"].append({**cell_of(work(right=["vote"]), "vote"), "metadata": {}})
    notebook["cells"].append({**cell_of(work(), "argsort"), "metadata": {}, "outputs": []})
    row = report({"a.ipynb": notebook}).rows["a"]
    assert (row["vote"], row["argsort"]) == ("right", "wrong")


LAYOUTS = [
    ("{}_12{n}_9876{n}_01_movies-1.ipynb", "{}_LATE_12{n}_9877{n}_homework.ipynb"),
    ("{}_4{n}_assignsubmission_file/my work.ipynb", "{}_4{n}_assignsubmission_file/b.IPYNB"),
    (
        "week 1/{}_4{n}_assignsubmission_file_a.ipynb",
        "week 2/{}_5{n}_assignsubmission_file_a.ipynb",
    ),
    ("srv/home/{}/my-lessons/01_movies.ipynb", "srv/home/{}/my-lessons/upgrade-1/02_dating.ipynb"),
    ("{}/作业一.ipynb", "{}/deep/down/作业二.ipynb.json"),
    ("{}_01_movies.ipynb", "{} lesson 2.ipynb"),
    ("knn_2026_0301_work/{}/01_movies.ipynb", "knn_2026_0301_work/{}/02_dating.ipynb"),
    ("lesson1/{}.ipynb", "lesson2/{}.ipynb"),
    ("all/first/{}.ipynb", "all/second/{}.ipynb"),
]


@pytest.mark.parametrize("packed", [dict, zipped])
@pytest.mark.parametrize("first, second", LAYOUTS)
def test_learners_are_named_by_their_files_or_folders(report, first, second, packed):
    names, handed_in = ["learner-1", "learner-2", "学生丙"], {}
    for n, name in enumerate(names):
        path = Path(first.format(name, n=n))
        handed_in[path.as_posix()] = work(right=["distances", "vote"][:n])
        handed_in[second.format(name, n=n)] = second_lesson()
        handed_in[(path.parent / ".ipynb_checkpoints/x-checkpoint.ipynb").as_posix()] = work()
        handed_in[f"__MACOSX/{path.as_posix()}"] = handed_in[f"{path.as_posix()}.csv"] = b"\0"
    made = report(packed(handed_in))
    assert made.totals == dict(zip(names, [3, 4, 5])) and made.warnings == []
    assert {row["odd_k"] for row in made.rows.values()} == {"right"}


def test_a_hubs_untouched_lessons_project_and_environment_are_no_trouble(report):
    handed_in = {"01_movies.ipynb": shipped(), "a/my-lessons/01_movies_fresh1.ipynb": work()}
    for home in "ab":
        for name in "01_movies", "02_dating", "project":
            handed_in[f"{home}/my-lessons/{name}.ipynb"] = shipped(name)
        handed_in[f"{home}/env/lib/site-packages/x.ipynb"] = b"{"
    made = report(handed_in)
    assert made.totals == {"a": 3, "b": 0} and made.warnings == []
    assert "minmax" not in made.projected


def test_one_learners_own_folder(report):
    made = report({"01_movies.ipynb": work(), "02_dating.ipynb": second_lesson()})
    assert made.totals == {"class": 3}


def test_the_name_line_comes_before_the_path(report):
    untagged = work("Learner 03")
    untagged["cells"][0]["metadata"] = {}
    handed_in = {"a.ipynb": work("学生甲"), "b.ipynb": second_lesson("学生甲"), "c.ipynb": untagged}
    made = report({**handed_in, "d.ipynb": work("...Learner 04"), "e.ipynb": work("")})
    assert set(made.rows) == {"学生甲", "Learner 03", "Learner 04", "e"}
    assert "Taken as one learner's, by the name 学生甲: a.ipynb, b.ipynb" in made.names


def test_names_in_a_zip_from_chinese_windows(report):
    packed = zipped({"AAAAAA\\01_movies.ipynb": work(), "BBBBBB\\01_movies.ipynb": work()})
    for stand_in, name in (b"AAAAAA", "学生甲"), (b"BBBBBB", "学生乙"):
        packed = packed.replace(stand_in, name.encode("gbk"))
    assert set(report(packed).rows) == {"学生甲", "学生乙"}


def test_two_files_from_one_learner_are_reported_and_not_mixed(report):
    made = report(
        {
            "a/01_movies.ipynb": work(right=["vote", "argsort"]),
            "a/final.ipynb": work(right=["distances"]),
            "b/01_movies.ipynb": work(),
        }
    )
    assert made.totals == {"a": 5, "b": 3} and made.rows["a"]["distances"] == "wrong"
    (warning,) = made.warnings
    assert "a/01_movies.ipynb" in warning and "a/final.ipynb" in warning and warning in made.names


@pytest.mark.parametrize(
    "handed_in",
    [
        {"a.ipynb": work("Learner 07"), "b.ipynb": work("learner  07")},
        {"a/01_movies.ipynb": work("Learner 07"), "b/02_dating.ipynb": second_lesson("Learner 07")},
        {"learner_11_500_x.ipynb": work(), "learner_12_501_x.ipynb": second_lesson()},
        {"A/learner_11_500_x.ipynb": work(), "B/learner_12_501_x.ipynb": second_lesson()},
        {"1.ipynb": work("学生甲"), "2.ipynb": work("学生甲", upgrade=1)},
        {"01_movies.ipynb": work("Learner 01"), "02_dating.ipynb": second_lesson("Learner 02")},
        {"work.ipynb": work(), "work (1).ipynb": work()},
        {
            "a/x.ipynb": work("Learner 01"),
            "a/y.ipynb": work("Learner 02"),
            "a/02_dating.ipynb": shipped("02_dating"),
        },
    ],
)
def test_two_learners_are_never_merged(report, handed_in):
    made = report(handed_in)
    assert len(made.rows) == 2 and "own row" in made.printed


def test_a_folder_that_may_be_a_group_or_a_learner_is_reported(report):
    made = report({f"{name}.ipynb": work() for name in ("a/one", "a/two", "a/three", "b/one go")})
    assert set(made.rows) == {"one", "two", "three", "b"} and "The folder a has" in made.printed


def test_a_folder_of_folders_that_is_taken_for_one_learner_is_reported(report):
    late = {"late/b/01_movies.ipynb": work(), "late/c/02_dating.ipynb": second_lesson()}
    (warning,) = report({"a/01_movies.ipynb": work(), **late}).warnings
    assert all(path in warning for path in late)


def test_a_blank_lesson_does_not_make_a_group_one_learner(report):
    handed_in = {f"group {n // 3}/learner {n}.ipynb": work() for n in range(6)}
    made = report({**handed_in, "group 0/01_movies.ipynb": shipped()})
    assert set(made.rows) == {f"learner {n}" for n in range(6)} and made.warnings == []


def test_names_that_only_look_like_those_from_canvas(report):
    assert len(report({f"hw_1_2023000{n}_x.ipynb": work() for n in range(3)}).rows) == 3


def test_a_canvas_id_joins_one_learners_assignments(report):
    handed_in = {"hw1/l_11_500_x.ipynb": work("Learner"), "hw2/l_11_600_x.ipynb": second_lesson()}
    made = report(handed_in)
    assert list(made.rows) == ["Learner"] and made.warnings == []


@pytest.mark.parametrize("packed", [dict, zipped])
def test_whoever_has_files_but_no_lesson_is_named_once(report, packed):
    lost = ["b/work.rar", "c/01_movies", "d/01_movies-checkpoint.ipynb", "e.7z"]
    others = {"b/zz.txt": b"", "birds.csv": b"", "a-checkpoint.ipynb": work()}
    made = report(packed({"a.ipynb": work(), **dict.fromkeys(lost, work()), **others}))
    assert list(made.rows) == ["a"] and len(made.warnings) == len(lost)
    assert all(path in made.printed for path in lost)


def test_the_courses_own_tests_in_a_learners_clone_are_not_their_work(report):
    clone = {
        "course.py": b"",
        f"tests/saved/{SAVED.name}": work(),
        "my-lessons/01_movies.ipynb": shipped(),
    }
    made = report({"a/01_movies.ipynb": work(), **{f"b/knn/{name}": clone[name] for name in clone}})
    assert made.totals == {"a": 3, "b": 0} and made.warnings == []


def test_two_of_a_teachers_lessons_may_use_one_name(report):
    def sheet(lesson, mark):
        notebook = second_lesson()
        verdict_of(notebook, "odd_k").update(exercise="q1", lesson=lesson, mark=mark)
        retyped(notebook, "odd_k", 'EXERCISES["q1"].check("b")')
        notebook["cells"][1]["metadata"] = {}
        return notebook

    sheets = {"birds": sheet("birds", "right"), "fish": sheet("fish", "wrong")}
    made = report({f"{who}/{name}.ipynb": sheets[name] for who in "ab" for name in sheets})
    assert (made.rows["a"]["q1 (birds)"], made.rows["a"]["q1 (fish)"]) == ("right", "wrong")
    assert made.warnings == []


def test_an_upgraded_copy_replaces_its_older_one(report):
    made = report(
        {
            "a/my-lessons/01_movies.ipynb": work(),
            "a/my-lessons/upgrade-1/01_movies.ipynb": work(right=["vote"], upgrade=1),
            "b/01_movies.ipynb": work(right=["vote"]),
            "b/renamed.ipynb": work(upgrade=2),
            "c/upgrade-1/01_movies.ipynb": work(upgrade=1),
            "c/upgrade-2/01_movies_fresh1.ipynb": work(right=["vote"]),
        }
    )
    assert made.totals == {"a": 4, "b": 3, "c": 4} and made.names.count("replaces") == 3
    (warning,) = made.warnings
    assert "b/01_movies.ipynb, but that older copy has right answers" in warning


@pytest.mark.parametrize("packed", [dict, zipped])
def test_bad_files_are_named_and_the_others_are_marked(report, monkeypatch, packed):
    monkeypatch.setattr(files, "NOTEBOOK_LIMIT", 150_000)
    monkeypatch.setattr(files, "INNER_ZIP_LIMIT", 100_000)
    bad = {
        "cut.ipynb": SAVED.read_bytes()[:900],
        "empty.ipynb": b"",
        "deep.ipynb": b"[" * 100_000,
        "list.ipynb": b"[1]",
        "cells.ipynb": {"cells": [{"cell_type": "code", "source": 3}]},
        "infinite.ipynb": {"cells": [], "metadata": {"knn_upgrade": {"number": float("inf")}}},
        "large.ipynb": SAVED.read_bytes() + b" " * 150_000,
        "damaged.zip": b"PK",
        "swelling.zip": zipped({f"{n}.ipynb": b" " * 60_000 for n in range(2)}),
        "twice.zip": zipped({"inner.zip": zipped({"x.ipynb": work()})}),
        "{printed}.pdf": b"%PDF",
        "no exercises.ipynb": {"cells": []},
    }
    made = report(packed({**bad, "a.ipynb": work(), "b.zip": zipped({"01_movies.ipynb": work()})}))
    assert made.totals == {"a": 3, "b": 3} and len(made.warnings) == len(bad)
    assert all(name in made.printed and name in made.names for name in bad)


def test_a_zip_past_the_limit_is_refused(report, monkeypatch):
    monkeypatch.setattr(files, "ZIP_LIMIT", 2 * files.MB)
    with pytest.raises(SystemExit, match="over 2 MB"):
        report(zipped({f"{n}.ipynb": b" " * files.MB for n in range(3)}))


def test_a_zips_paths_lead_nowhere(report):
    assert report(zipped({"../../a.ipynb": work(), "/b.ipynb": work()})).totals == {"a": 3, "b": 3}


@pytest.mark.skipif(sys.platform == "win32", reason="links need special rights")
def test_links_are_not_followed(report, tmp_path):
    (tmp_path / "class").mkdir(), (tmp_path / "out").mkdir()
    (tmp_path / "class/b.ipynb").symlink_to("a.ipynb")
    (tmp_path / "out/scores.csv").symlink_to(tmp_path / "class/a.ipynb")
    made = report({"a.ipynb": work()})
    assert made.totals == {"a": 3} and "b.ipynb: it is a link" in made.printed


def test_learners_text_stays_text(report):
    notebook = retyped(
        work("=1+1 <img src=x>\x1b[2J"), "vote", "x = '</pre><script>{{ 7 * 7 }}\ud800'"
    )
    verdict_of(notebook, "vote")["mistakes"][0]["advice"] = "`<iframe>` <marquee>"
    verdict_of(notebook, "vote")["evidence"] = "<svg>"
    made = report({"a.ipynb": notebook, "@b.ipynb": work(right=["vote"]), "c.ipynb": work('-x",y')})
    assert set(made.rows) == {"'=1+1 <img src=x> [2J", "'@b", "'-x\",y"}
    assert made.tags.isdisjoint({"script", "img", "iframe", "marquee", "svg", "link"})
    assert "<img src=x>" in made.names and "http" not in made.page.replace("http-equiv", "")


def test_an_example_shows_its_code_as_text_and_no_name(report):
    code = "x = '</pre><script>{{ 7 * 7 }}'  # by Zed\n"
    notebook = retyped(retyped(work("Zed Q"), "vote", code), "distances", "zed_sum = 1")
    made = report({"a.ipynb": notebook})
    assert "</pre><script>{{ 7 * 7 }}" in made.projected and "script" not in made.tags
    assert "zed" not in made.projected.lower()


@pytest.mark.parametrize(
    "arguments, words",
    [
        (["nowhere"], "no folder or zip"),
        (["class/notes.txt"], "not a folder or a zip"),
        (["class"], "No notebook"),
        (["class", "--out", "class/report"], "among the submissions"),
        (["."], "among the submissions"),
    ],
)
def test_refusals_write_nothing(tmp_path, monkeypatch, arguments, words):
    monkeypatch.chdir(tmp_path)
    Path("class").mkdir(), Path("class/notes.txt").write_text("hello")
    with pytest.raises(SystemExit, match=words):
        main(arguments)
    assert len(list(tmp_path.rglob("*"))) == 2


def test_a_teachers_faulty_exercises_are_refused():
    words = {"title": "", "task": "", "hints": [], "why": ""}
    for lesson, name in (1, "new"), ("1", "new"), ("ours", "vote"), ("ours", "two words"):
        with pytest.raises(ValueError, match="already has|Two exercises|one word"):
            add_lesson(lesson, [Question(name=name, choices={"Yes.": None}, **words)])
    with pytest.raises(ValueError, match="Exactly one choice"):
        Question(name="new", choices={"Yes.": "No."}, **words)
    with pytest.raises(ValueError, match="solution of 'new' fails"):
        WriteFunction(name="new", answer=lambda x: 1 / x, cases=[(0,)], **words).check(
            lambda x: 1 / x
        )
    assert list(LESSONS) == [1, 2, 3]


@pytest.mark.slow
def test_the_manuals_own_exercises_reach_the_report(tmp_path):
    from tools.example_class import run

    manual = (ROOT / "docs/class-report.md").read_text(encoding="utf-8")
    table, exercises, *cells = re.findall(r"(?s)```(?:csv|py)\n(.*?)```", manual)
    for name, answers in ("a", ("(features - query).max(axis=1)", "b")), ("b", None):
        home = tmp_path / "class" / name
        home.mkdir(parents=True)
        (home / "birds.csv").write_text(table), (home / "bird_exercises.py").write_text(exercises)
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
        if answers:
            for cell, answer in zip(notebook.cells[1:], answers):
                cell.source = cell.source.replace("...", answer)
            assert "0 of 2 done" in run(notebook, home).cells[-1].outputs[0].text
        nbformat.write(notebook, home / "birds.ipynb")
        (home / "bird_exercises.py").write_text("raise SystemExit('imported')")
    command = [sys.executable, "-m", "knn_helpers.report", tmp_path / "class"]
    done = subprocess.run([*command, "--out", tmp_path / "out"], capture_output=True, check=True)
    made = Report(tmp_path / "out", done.stdout.decode())
    marks = [
        [row["lesson birds total"], row["chebyshev"], row["widest"]] for row in made.rows.values()
    ]
    assert marks == [["0", "wrong", "wrong"], ["0", "not tried", "not tried"]]
    for words in "the largest gap", "A gap is never negative.", "Work out the gaps", "Wings differ":
        assert words in made.projected


@pytest.mark.slow
def test_a_lesson_that_is_really_run_is_marked_as_its_learner_was_told(report):
    from tools.example_class import KINDS, answered, run

    row = report({"a.ipynb": run(answered({**KINDS[6], **KINDS[7]}))}).rows["a"]
    failed = {name: row[name] for name in MARKS if row[name] != "right"}
    assert failed == {
        "distances": "wrong",
        "argsort": "error",
        "vote": "error",
        "classify": "wrong",
    }
