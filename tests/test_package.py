"""The bundled data, and the shape of the package."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import knn_helpers as knn
from tools.make_data import MAKERS

LAYERS = ["checks", "display", "core", "scaling", "threads", "shortlists", "search", "voting"]
LAYERS += ["scores", "classifier", "splitting", "evaluation", "dataset", "files", "tables"]
LAYERS += ["bundled", "plots", "explorers", "exercises"]
LAYERS += ["copying", "terminal", "launcher", "handouts"]


@pytest.mark.parametrize("name", MAKERS)
def test_the_generator_gives_the_shipped_file(name):
    assert knn.data_path(name).read_bytes() == MAKERS[name]().encode()


def test_the_tables_load_from_any_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    loaded = [load() for load in (knn.load_movies, knn.load_dating, knn.load_iris, knn.load_wine)]
    assert [data.features.shape for data in loaded] == [(6, 2), (1000, 3), (150, 4), (178, 13)]
    assert [data.notes for data in loaded] == [[]] * 4
    assert loaded[2].features.to_numpy().sum() == pytest.approx(2078.7)
    ratings = {"did not like": 342, "small doses": 331, "large doses": 327}
    assert loaded[1].labels.value_counts().to_dict() == ratings


@pytest.mark.parametrize(
    "text, words",
    [("5\t2\t3\t1\n9\t4\t1\t7\n", "7 in .* not a rating"), ("5\t2\t1\n9\t4\t2\n", "has 2")],
)
def test_another_table_is_not_taken_for_dating(tmp_path, text, words):
    (tmp_path / "other.txt").write_text(text)
    with pytest.raises(ValueError, match=words):
        knn.load_dating(tmp_path / "other.txt")


def test_importing_is_light_and_changes_no_settings():
    code = """
import sys, knn_helpers
assert not {"matplotlib", "ipywidgets", "scipy", "knn_helpers.exercises"} & set(sys.modules)
import matplotlib
before = matplotlib.rcParams.copy()
from knn_helpers import explorers, plots
explorers.neighbours(knn_helpers.load_movies())
assert all(matplotlib.rcParams[key] == before[key] for key in before if key != "backend")
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_one_way(layer):
    home = Path(knn.__file__).parent
    files = [*home.glob(f"{layer}.py"), *home.glob(f"{layer}/*.py")]
    assert files
    for file in files:
        depth = len(file.relative_to(home).parts)
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level == depth:
                used = [node.module] if node.module else [name.name for name in node.names]
                assert {name.split(".")[0] for name in used} <= set(LAYERS[: LAYERS.index(layer)])


def test_notes_survive_an_ascii_terminal(tmp_path, monkeypatch):
    (tmp_path / "t.csv").write_text("编号,x,kind\n1,2.5,a\n2,3.5,b\n3,1.5,a\n", encoding="utf-8")
    with (
        (tmp_path / "said").open("w", encoding="ascii") as terminal,
        monkeypatch.context() as patch,
    ):
        patch.setattr(sys, "stdout", terminal)
        assert len(knn.read_table(tmp_path / "t.csv", "kind")) == 3
    assert r"\u7f16\u53f7" in (tmp_path / "said").read_text()
