"""Who is who: two learners never share a row, and no file vanishes."""

from pathlib import Path, PurePosixPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knn_helpers.report.files import File
from knn_helpers.report.learners import gather
from knn_helpers.report.notices import Caution, Remark

from .handing_in import SAVED, as_bytes, cell_of, second_lesson, shipped, work, zipped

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


@pytest.mark.parametrize(
    "handed_in",
    [
        {"a.ipynb": work("Learner 07"), "b.ipynb": work("learner  07")},
        {"a/01_movies.ipynb": work("Learner 07"), "b/02_dating.ipynb": second_lesson("Learner 07")},
        {"learner_11_500_x.ipynb": work(), "learner_12_501_x.ipynb": second_lesson()},
        {"A/learner_11_500_x.ipynb": work(), "B/learner_12_501_x.ipynb": second_lesson()},
        {"1.ipynb": work("学生甲"), "2.ipynb": work("学生甲", upgrade=1)},
        {"01_movies.ipynb": work("Learner 01"), "02_dating.ipynb": second_lesson("Learner 02")},
        {"cs_11_500_x.ipynb": work("Ann"), "cs_11_501_x.ipynb": second_lesson("Bob")},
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
    assert len(made.rows) == 2


def test_a_folder_of_folders_that_is_taken_for_one_learner_is_reported(report):
    late = {"late/b/01_movies.ipynb": work(), "late/c/02_dating.ipynb": second_lesson()}
    (warning,) = report({"a/01_movies.ipynb": work(), **late}).warnings
    assert all(path in warning for path in late)


def test_a_blank_lesson_does_not_make_a_group_one_learner(report):
    handed_in = {f"group {n // 3}/learner {n}.ipynb": work() for n in range(6)}
    made = report({**handed_in, "group 0/01_movies.ipynb": shipped()})
    assert set(made.rows) == {f"learner {n}" for n in range(6)} and made.warnings == []


def test_two_names_under_one_moodle_account_are_reported(report):
    lessons = {"x": work("张三"), "y": second_lesson("Zhang San")}
    made = report({f"Z_41_assignsubmission_file/{name}.ipynb": lessons[name] for name in lessons})
    assert len(made.rows) == 1 and "carry different names" in made.printed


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


def test_an_upgraded_copy_replaces_its_older_one(report):
    made = report(
        {
            "a/my-lessons/01_movies.ipynb": work(),
            "a/my-lessons/upgrade-1/01_movies.ipynb": work(right=["vote"], upgrade=1),
            "b/01_movies.ipynb": work(right=["vote"]),
            "b/upgrade-2/01_movies.ipynb": work(upgrade=2),
            "c/upgrade-1/01_movies.ipynb": work(upgrade=1),
            "c/upgrade-2/01_movies_fresh1.ipynb": work(right=["vote"]),
        }
    )
    assert made.totals == {"a": 4, "b": 3, "c": 4} and made.names.count("replaces") == 3
    (warning,) = made.warnings
    assert "b/01_movies.ipynb, but that older copy has right answers" in warning


def test_two_worked_copies_in_one_folder_get_two_rows_and_a_note(report):
    made = report(
        {
            "a/01_movies.ipynb": work(right=["vote", "argsort"]),
            "a/final.ipynb": work(right=["distances"]),
            "b/01_movies.ipynb": work(),
        }
    )
    assert made.totals == {"a": 5, "a/final.ipynb": 4, "b": 3}
    (warning,) = made.warnings
    assert "a/01_movies.ipynb, a/final.ipynb" in warning and warning in made.names


@pytest.mark.parametrize("other", ["a/final", "a/second go", "a/Downloads/01_movies"])
def test_a_learners_folder_that_is_split_is_reported(report, other):
    paths = ["a/my-lessons/01_movies", other, "b/01_movies"]
    made = report({f"{path}.ipynb": work() for path in paths})
    (warning,) = made.warnings
    assert len(made.rows) == 3 and paths[0] in warning and other in warning


def test_one_more_copy_does_not_part_a_learners_lessons(report):
    lessons = {"01_movies": work(), "01_movies-Copy1": work(), "02_dating": second_lesson()}
    made = report({f"a/my-lessons/{name}.ipynb": lessons[name] for name in lessons})
    assert len(made.rows) == 2 and (made.totals["a"], made.rows["a"]["odd_k"]) == (3, "right")


def test_a_zipped_folder_of_downloads(report):
    made = report(
        zipped(
            {
                "class/01_movies.ipynb": work("Ann"),
                "class/01_movies (1).ipynb": work(right=["vote"]),
                "class/01_movies (2).ipynb": work(right=["vote", "argsort"]),
            }
        )
    )
    assert made.totals["Ann"] == 3 and sorted(made.totals.values()) == [3, 4, 5]
    assert "whose they are: class/01_movies (1).ipynb, class/01_movies (2).ipynb." in made.names


PEOPLE = ["Ann", "Bob", "Cy", "Di", "Eve"]


@pytest.mark.parametrize("as_zips", [False, True])
@pytest.mark.parametrize(
    "stems",
    [
        [f"{'HW' if n == 4 else 'hw'}_1_2024000{n}_{name}" for n, name in enumerate(PEOPLE)],
        [f"{'CS' if n == 4 else 'cs'}_101_2024000{n}_{name}" for n, name in enumerate(PEOPLE)],
        ["计科_1_20240001_张三", "计科_1_20240002_李四", "软工_1_20240003_王五"],
        ["计科_2401_20240001_张三", "计科_2401_20240002_李四", "软工_2402_20240003_王五"],
        ["cs_101_20240001_01_movies", "cs_101_20240002_01_movies"],
        ["group/one", "group/two", "b/one go"],
    ],
)
def test_what_only_looks_like_one_learner_gets_a_row_each(report, stems, as_zips):
    ending, content = (
        (".zip", zipped({"01_movies.ipynb": work()})) if as_zips else (".ipynb", work())
    )
    assert len(report({stem + ending: content for stem in stems}).rows) == len(stems)


@pytest.mark.parametrize(
    "pattern, names",
    [
        ("{name}_50{n}{file}_{stem}.ipynb", ["anon_aB3xZ", "anon_Qq7Lm"]),
        ("{name}_123{n}_50{n}{file}_{stem}.ipynb", ["lee_ann", "de_la_cruz_bo"]),
        ("Homework 1_{name}_attempt_2026-03-0{file}-10-15-00_{stem}.ipynb", ["a_lee", "b_lee"]),
    ],
)
def test_an_account_has_one_row_even_if_it_hands_in_twice(report, pattern, names):
    files = [
        ("01_movies", work()),
        ("dating", second_lesson()),
        ("01_movies-1", work(right=["vote"])),
    ]
    made = report(
        {
            pattern.format(name=name, n=n, file=file, stem=stem): notebook
            for n, name in enumerate(names)
            for file, (stem, notebook) in enumerate(files[: 3 - n])
        }
    )
    assert made.totals == dict(zip(names, [4, 3]))
    assert {row["odd_k"] for row in made.rows.values()} == {"right"}
    (warning,) = made.warnings
    assert "twice" in warning


def test_lessons_in_a_pile_of_downloads_are_not_paired_by_their_order(report):
    lessons = {"01_movies": work(), "02_dating": second_lesson()}
    pile = {f"{name}{n}.ipynb": lessons[name] for name in lessons for n in ("", " (1)", "-2")}
    assert len(report(pile).rows) == 6


def test_two_homes_on_a_hub_are_two_learners_whatever_they_hold(report):
    homes = {"home/b/my-lessons/x.ipynb": work(), "home/c/my-lessons/y.ipynb": second_lesson()}
    assert set(report({"a.ipynb": work(), **homes}).rows) == {"a", "b", "c"}


def test_a_blank_copy_with_a_name_of_its_own_keeps_its_row(report):
    made = report({"group/Ann.ipynb": work(), "group/Bob.ipynb": shipped(), "Cy.ipynb": work()})
    assert made.totals == {"Ann": 3, "Bob": 0, "Cy": 3}


# Ways to hand in lesson {lesson}, which the launcher calls {stem}, for learner number {n}.
WAYS = [
    "home/{who}/my-lessons/{stem}.ipynb",
    "home/{who}/my-lessons/upgrade-1/{stem}.ipynb",
    "home/{who}/my-lessons/{stem}_fresh1.ipynb",
    "home/{who}/my-lessons/final.ipynb",
    "{who}/final.ipynb",
    "{who}.zip/{stem}.ipynb",
    "{who}_{stem}.ipynb",
    "{who} lesson {lesson}.ipynb",
    "{stem} ({n}).ipynb",
    "my-lessons ({n})/{stem}.ipynb",
    "hw_{lesson}_2024000{n}_{who}.ipynb",
    "计科_1_2024000{n}_{who}.zip/{stem}.ipynb",
    "cs_101_2024000{n}_{who}.ipynb",
    "smith_12{n}_50{n}{lesson}_{stem}.ipynb",
    "anon_aB3x{n}_50{n}{lesson}_{stem}.ipynb",
    "Jo Smith_4{n}_assignsubmission_file/{stem}.ipynb",
    "Homework {lesson}_{who}_attempt_2026-03-02-10-15-00_{stem}.ipynb",
]
STEMS = {1: "01_movies", 2: "02_dating"}


def small_notebook(lesson, name, is_blank):
    notebook = second_lesson(name) if lesson == 2 else work(name)
    answer = cell_of(notebook, "odd_k" if lesson == 2 else "nearest")
    notebook["cells"] = [notebook["cells"][0], answer | ({"source": ""} if is_blank else {})]
    return as_bytes(notebook)


@st.composite
def classes(draw):
    """Each file's path, with its content and its true owner."""
    ways = st.sampled_from(draw(st.lists(st.sampled_from(WAYS), min_size=1, max_size=3)))
    top = draw(st.sampled_from(["", "class/"]))
    files = {}
    for n, who in enumerate(PEOPLE[: draw(st.integers(2, 5))], start=1):
        for lesson in draw(st.lists(st.sampled_from([1, 2]), min_size=1, max_size=3)):
            path = draw(ways).format(who=who, n=n, lesson=lesson, stem=STEMS[lesson])
            content = small_notebook(
                lesson, draw(st.sampled_from(["...", who])), draw(st.booleans())
            )
            files[PurePosixPath(top + path)] = content, who
    return files


@given(classes())
def test_two_learners_never_share_a_row_and_no_file_vanishes(files):
    group = gather([File(path, content) for path, (content, _) in files.items()], "class")
    for learner in group.learners:
        assert len({files[copy.path][1] for copy in learner.copies if not copy.is_unanswered}) <= 1
    assert len({learner.name for learner in group.learners}) == len(group.learners)
    marked = [notebook.path for learner in group.learners for notebook in learner.marked]
    reasons = Remark.BLANK, Remark.UPGRADED, Caution.HANDED_IN_TWICE, Caution.UPGRADE_LOST_MARKS
    passed_over = [path for each in group.notices if each.kind in reasons for path in each.files]
    assert sorted(marked + passed_over) == sorted(files)
