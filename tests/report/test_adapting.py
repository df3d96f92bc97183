"""A teacher changes the notebooks, and the report follows."""

import json

import pytest

from knn_helpers.exercises import EXERCISES, LESSONS, Question
from knn_helpers.lesson_files import course

from .handing_in import as_bytes, cell_of, retyped, second_lesson, shipped, verdict_of, work


@pytest.fixture
def ship(tmp_path, monkeypatch):
    monkeypatch.setattr(course, "HOME", tmp_path)
    (tmp_path / "notebooks").mkdir()
    return lambda name, book: (tmp_path / f"notebooks/{name}.ipynb").write_bytes(as_bytes(book))


def without_vote(notebook):
    kept = [c for c in notebook["cells"] if "exercise:vote" not in c["metadata"].get("tags", [])]
    return notebook | {"cells": kept}


def test_notebooks_are_in_teaching_order(ship):
    names = ["01_a", "2_b", "10_c", "project", "extra_numbers", "extra_digits", "birds"]
    for name in names:
        ship(name, {"cells": []})
    assert [path.stem for path in course.notebook_paths()] == names
    assert [path.stem for path in course.lesson_paths()] == names[:3]


def test_a_dropped_exercise_counts_only_in_an_older_copy(ship, report):
    ship("01_movies", without_vote(json.loads(shipped())))
    made = report({"Ann.ipynb": without_vote(work())})
    assert "vote" not in made.rows["Ann"] and "3 of 8" in made.names
    made = report({"Bob.ipynb": work(right=["vote"])})
    assert made.totals == {"Ann": 3, "Bob": 4} and "4 of 9" in made.names
    assert "3 of 8" in made.names and "not in their copy" not in made.names


def test_a_copy_that_lacks_an_exercise_of_todays_says_so(report):
    names = report({"Ann.ipynb": without_vote(work())}).names
    assert "3 of 8" in names and "not in their copy: vote" in names


def test_an_added_notebook_may_set_an_exercise_again(ship, report):
    review = work(right=["vote"])
    review["cells"] = [cell_of(review, "vote")]
    review["metadata"]["knn_origin"] = {"lesson": "04_review.ipynb"}
    ship("01_movies", shipped()), ship("04_review", review)
    assert report({"01_movies.ipynb": work(), "04_review.ipynb": review}).totals == {"class": 4}


def test_nobody_is_missing_an_optional_lesson(ship, report, monkeypatch):
    pixels = Question(name="pixels", title="", task="", hints=[], why="", choices={"Yes.": None})
    pixels.lesson = "digits"
    monkeypatch.setitem(EXERCISES, "pixels", pixels)
    monkeypatch.setitem(LESSONS, "digits", [pixels])

    def extra(letter, mark):
        notebook = retyped(second_lesson(), "odd_k", f'EXERCISES["pixels"].check("{letter}")')
        verdict_of(notebook, "odd_k").update(exercise="pixels", lesson="digits", mark=mark)
        notebook["cells"][1]["metadata"]["tags"] = ["exercise:pixels"]
        return notebook

    ship("01_movies", shipped()), ship("extra_digits", extra("...", "not tried"))
    lessons = {f"{who}/01_movies.ipynb": work() for who in "abc"}
    made = report({**lessons, "b/extra_digits.ipynb": extra("...", "not tried")})
    assert "pixels" not in made.rows["a"]
    made = report({"a/extra_digits.ipynb": extra("a", "right")})
    marks = [(row["lesson digits total"], row["pixels"]) for row in made.rows.values()]
    assert marks == [("1", "right"), ("", ""), ("", "")] and "no file" not in made.names
