"""knn-report, on notebooks that a real run saved, laid out as teachers receive them."""

import json
import re
import struct
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import nbformat
import pytest

from knn_helpers.exercises import EXERCISES, LESSONS, Question, WriteFunction, add_lesson
from knn_helpers.report import files, main
from tools.environments import ROOT

from .handing_in import (
    MARKS,
    SAVED,
    Report,
    cell_of,
    retyped,
    second_lesson,
    verdict_of,
    work,
    zipped,
)


def test_the_saved_example_of_version_1_is_read(report, tmp_path):
    row = report({"Learner 07.ipynb": SAVED.read_bytes()}).rows["Learner 07"]
    assert list(row) == [
        "learner",
        "lesson 1 total",
        *MARKS,
        "lesson 2 total",
        "lesson 3 total",
        *(each.name for each in LESSONS[2] + LESSONS[3]),
    ]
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
    assert "Teach these again distances: measure every distance 11 of 13" in made.projected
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
        path.name: json.loads(path.read_bytes())
        for path in ROOT.glob("tests/released/0.1.0/*.json")
    }
    first = released["01_movies.ipynb.json"]
    cell_of(first, "argsort")["source"] = 'EXERCISES["argsort"].check("c")'
    cell_of(first, "vote")["source"] = "def vote(labels"
    cell_of(first, "vote")["outputs"] = [{"output_type": "error", "ename": "SyntaxError"}]
    row = report({f"a/{name}": each for name, each in released.items()}).rows["a"]
    tried = {name: row[name] for name in row.keys() & EXERCISES.keys() if row[name] != "not tried"}
    assert tried == {"argsort": "not run", "vote": "error"}


def test_a_newer_or_spoilt_verdict_is_not_run(report):
    notebook = work()
    verdict_of(notebook, "nearest")["version"] = 2
    verdict_of(notebook, "vote")["mistakes"] = [{"id": [], "advice": 3}]
    verdict_of(notebook, "tie_breaking")["a new field"] = 1
    made = report({"a.ipynb": notebook})
    marks = [made.rows["a"][name] for name in ("nearest", "vote", "tie_breaking")]
    assert marks == ["not run", "not run", "right"] and "newer version" in made.printed


def test_a_blank_copy_of_either_release_or_today_is_not_tried(report):
    paths = [*ROOT.glob("tests/released/*/0*.json"), *ROOT.glob("notebooks/0*.ipynb")]
    made = report({f"{path.parent.name}x/{path.name}": path.read_bytes() for path in paths})
    marks = {row[name] for row in made.rows.values() for name in row.keys() & EXERCISES.keys()}
    assert len(made.rows) == 3 and marks == {"not tried"}


def test_a_right_answer_in_a_cell_of_their_own_counts(report):
    notebook = work()
    notebook["cells"].append({**cell_of(work(right=["vote"]), "vote"), "metadata": {}})
    notebook["cells"].append({**cell_of(work(), "argsort"), "metadata": {}, "outputs": []})
    row = report({"a.ipynb": notebook}).rows["a"]
    assert (row["vote"], row["argsort"]) == ("right", "wrong")


def test_names_in_a_zip_from_chinese_windows(report):
    packed = zipped({"AAAAAA\\01_movies.ipynb": work(), "BBBBBB\\01_movies.ipynb": work()})
    for stand_in, name in (b"AAAAAA", "学生甲"), (b"BBBBBB", "学生乙"):
        packed = packed.replace(stand_in, name.encode("gbk"))
    assert set(report(packed).rows) == {"学生甲", "学生乙"}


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


@pytest.mark.parametrize("method", [zipfile.ZIP_LZMA, zipfile.ZIP_BZIP2, zipfile.ZIP_DEFLATED])
def test_a_damaged_entry_is_skipped_however_it_was_packed(report, method):
    packed = bytearray(zipped({"a.ipynb": work(), "b.ipynb": work()}, method))
    packed[41:90] = b"\xff" * 49
    made = report(bytes(packed))
    assert made.totals == {"b": 3} and "a.ipynb: it is damaged" in made.printed


def test_a_zips_own_unicode_names_are_used_unless_they_are_stale(report):
    def entry(name, unicode_name, checksum_of):
        field = struct.pack("<BL", 1, zlib.crc32(checksum_of)) + unicode_name.encode()
        member = zipfile.ZipInfo(name)
        member.extra = struct.pack("<HHHH", 0xCAFE, 0, 0x7075, len(field)) + field
        return member

    exact = entry("Zo_.ipynb", "Zoë 张.ipynb", b"Zo_.ipynb")
    stale = entry("Bo.ipynb", "Åsa.ipynb", b"_sa.ipynb")
    assert set(report(zipped({exact: work(), stale: work()})).rows) == {"Zoë 张", "Bo"}


@pytest.mark.parametrize(
    "name, shown",
    [
        ("张三", "张三的答案"),
        ("王小明", "这是小明写的"),
        ("Ann Lee", "annsAnswer"),
        ("Li Ming", "liming_sum"),
        ("Ann 20240001", "s20240001"),
        ("Bo", "thanks Chidi Okoro"),
    ],
)
def test_no_name_is_projected(report, name, shown):
    notebook = retyped(work(name), "vote", f'print("{shown}")')
    classmate = work("Chidi Okoro", right=["vote"])
    made = report({"a.ipynb": notebook, "b.ipynb": classmate})
    assert "vote: count the votes" in made.projected and shown not in made.projected


def test_a_name_is_hidden_in_advice_but_not_looked_for_inside_other_words(report):
    notebook = work("Tan Zhangsan")
    verdict_of(notebook, "vote")["mistakes"][0]["advice"] = "It reads `zhangsan_x` from outside."
    projected = report({"a.ipynb": notebook}).projected
    assert "It reads … from outside." in projected and "def distances" in projected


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
    assert "ours" not in LESSONS and "new" not in EXERCISES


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
    assert list(made.rows["a"])[:4] == ["learner", "lesson birds total", "chebyshev", "widest"]
    assert made.rows["a"].keys() >= {"lesson 3 total", *MARKS}
    for words in "the largest difference", "Is a sign left in?", "Work out", "Wings differ":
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
