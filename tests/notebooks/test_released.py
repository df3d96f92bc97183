"""Learners keep their copies, so whatever a released lesson or manual page uses must still work."""

import inspect
import runpy
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import knn_helpers as knn
from knn_helpers import explorers, plots

RELEASED = Path(__file__).parents[1] / "released"
# The reference's calls, with the arguments that can be given by name or by position.
CALLS = {
    knn: """load_movies; load_dating path; load_iris; load_wine; data_path name;
        read_table path label features encoding; Dataset features labels notes units;
        distances query features metric p; nearest distances k; vote labels;
        classify query features labels k metric p; fit_scaler features scale;
        KNNClassifier k metric p weights scale; accuracy truth predicted;
        baseline training_labels truth; confusion_matrix truth predicted;
        class_scores training_labels truth predicted; fold_numbers labels folds seed groups;
        accuracy_interval right rows; Study path label features encoding seed;
        cross_validate features labels ks folds seed scale metric p weights groups fill;
        compare_settings features labels largest_k seed""",
    knn.Dataset: "split self test_size seed stratify groups; take self rows; select self names",
    knn.Study: "test self; predict self query; example_query self",
    knn.KNNClassifier: """fit self features labels; predict self queries;
        score self features labels; predict_proba self queries; kneighbors self queries;
        winners_for_each_k self queries; get_params self; set_params self""",
    plots: """scatter data x y query ringed; one_distance data query row; argsort distances;
        feature_ranges data scaled; held_back data; folds data fold_of_row; bars values label;
        accuracy_curve scores label; confusion matrix""",
    explorers: """neighbours data query k scale metric; decision_map train held_back k scale x y;
        split_luck train k scale; choose_k train k x y largest_k""",
}


@pytest.mark.parametrize("home", CALLS, ids=lambda home: home.__name__)
def test_the_released_calls_keep_their_arguments(home):
    for name, *arguments in map(str.split, CALLS[home].split(";")):
        now = list(inspect.signature(getattr(home, name)).parameters)
        assert now[: len(arguments)] == arguments, name


@pytest.mark.parametrize("page", ["reference", "study", "your-own-data"])
def test_the_released_manual_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert runpy.run_path(str(RELEASED / "manual" / f"{page}.txt"))


def test_a_teachers_exercises_from_the_released_manual_run(tmp_path):
    (tmp_path / "birds.csv").write_text("wing,beak,kind\n21,3.5,gull\n12,3,tern\n30,4,gull\n")
    uses = """
from knn_helpers.exercises import EXERCISES, show_progress
assert EXERCISES["chebyshev"].check(chebyshev).status == "right"
assert EXERCISES["widest"].check("a").status == "right"
wrong = EXERCISES["chebyshev"].check(lambda q, f: np.max(np.array(f) - q, axis=1))
assert [mistake.id for mistake in wrong.mistakes] == ["no_abs"]
assert "never negative" in wrong.message and "never negative" in wrong.mistakes[0].advice
assert "axis=1" in EXERCISES["chebyshev"].hint() and "np.abs" in EXERCISES["chebyshev"].solution()
show_progress("birds")
"""
    module = tmp_path / "bird_exercises.py"
    module.write_text((RELEASED / "manual/class-report.txt").read_text() + uses)
    # In a process of its own, as it adds a lesson to the course.
    assert subprocess.run([sys.executable, module], cwd=RELEASED.parents[1]).returncode == 0


def test_the_released_hub_recipe_finds_its_settings():
    from knn_helpers.launcher import LAB_PLUGINS, LAB_SETTINGS

    assert (LAB_SETTINGS / "page_config.json").is_file()
    assert list(LAB_PLUGINS.glob("*/package.json"))


@pytest.mark.slow
@pytest.mark.parametrize(
    "lesson", sorted(RELEASED.glob("*/*.json")), ids=lambda path: f"{path.parent.name}-{path.stem}"
)
def test_a_released_lesson_runs(lesson):
    notebook = NotebookClient(nbformat.read(lesson, as_version=4), timeout=120).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output for output in outputs if output.output_type == "error"] == []
    assert outputs and [output for output in outputs if output.get("name") == "stderr"] == []
