"""The bundled data, and the shape of the package."""

import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from importlinter.cli import lint_imports

import knn_helpers as knn
from tools.environments import ROOT
from tools.make_data import MAKERS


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


def test_imports_run_one_way(monkeypatch):
    monkeypatch.chdir(ROOT)  # the layers are in pyproject.toml
    assert lint_imports(no_cache=True) == 0


@pytest.mark.parametrize("folders", [["knn_helpers"], ["tests", "tools"]], ids=["run", "test"])
def test_every_imported_package_is_declared(folders):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extra = project["optional-dependencies"]["test"] if "tests" in folders else []
    declared = {re.match(r"[\w-]+", need)[0] for need in project["dependencies"] + extra}
    imported = set()
    for file in (file for folder in folders for file in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.level == 0:
                imported.add(node.module.split(".")[0])
    homes = packages_distributions()
    for name in imported - sys.stdlib_module_names - {"knn_helpers", "tests", "tools"}:
        assert declared & {home.lower().replace("_", "-") for home in homes[name]}, name


def test_notes_survive_an_ascii_terminal(tmp_path, monkeypatch):
    (tmp_path / "t.csv").write_text("编号,x,kind\n1,2.5,a\n2,3.5,b\n3,1.5,a\n", encoding="utf-8")
    with (
        (tmp_path / "said").open("w", encoding="ascii") as terminal,
        monkeypatch.context() as patch,
    ):
        patch.setattr(sys, "stdout", terminal)
        assert len(knn.read_table(tmp_path / "t.csv", "kind")) == 3
    assert r"\u7f16\u53f7" in (tmp_path / "said").read_text()
