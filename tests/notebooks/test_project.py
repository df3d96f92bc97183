"""The project notebook, as a learner edits it: with their own file, and with mistakes."""

import re
import shutil

import nbformat
import pandas as pd
import pytest
from nbclient import NotebookClient

import knn_helpers as knn
from tools.environments import ROOT
from tools.refresh import printed

FILE_CELL = "iris-074"  # it came from lesson 3, and learners' copies are matched by id


def project():
    return nbformat.read(ROOT / "notebooks/project.ipynb", as_version=4)


def code_from(cell_id):
    cells = [cell for cell in project().cells if cell.cell_type == "code"]
    return [cell.source for cell in cells[[cell.id for cell in cells].index(cell_id) :]]


NAMING, *LATER = code_from(FILE_CELL)


def naming(name):
    return NAMING.replace('r"example_birds.csv"', name)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Run cells in one kernel, going on past errors as Shift+Enter does. Gives what each said."""
    folder = tmp_path_factory.mktemp("project")
    shutil.copy(knn.data_path("iris.csv"), folder / "mine.csv")
    birds = pd.read_csv(knn.data_path("example_birds.csv")).rename(columns={"species": "种类"})
    birds.to_csv(folder / "gbk.csv", index=False, encoding="gbk")
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()])
    client = NotebookClient(notebook, allow_errors=True, resources={"metadata": {"path": folder}})

    def run_one(source):
        cell = client.execute_cell(nbformat.v4.new_code_cell(source), 0)
        errors = [out for out in cell.outputs if out.output_type == "error"]
        cell.outputs = [out for out in cell.outputs if out.output_type != "error"]
        return printed(cell) + "".join(f"ERROR {out.evalue}" for out in errors)

    with client.setup_kernel():
        run_one(code_from("project-imports")[0])
        yield lambda *sources: list(map(run_one, sources))


@pytest.mark.slow
def test_skipping_the_files_cell_says_so(run):
    said = run("del study", code_from("project-imports")[0], *LATER)[2:]
    assert all("ERROR There is no study yet" in each for each in said)


@pytest.mark.slow
@pytest.mark.parametrize(
    "source, words",
    [
        (naming('r"mine.csv"'), 'The test of mine.csv: predicting "species"'),
        (
            naming('r"mine.csv"').replace("features=None", 'features=["petal_width"]'),
            'Its columns: "petal_width".',
        ),
        (naming('r"gbk.csv"').replace("encoding=None", 'encoding="gbk"'), 'predicting "种类"'),
        (
            naming('r"mine.csv"').replace("leave_out=None", 'leave_out=["sepal_length"]'),
            'Its columns: "sepal_width", "petal_length" and "petal_width".',
        ),
        (
            naming('r"mine.csv"').replace("replace=None", 'replace={"setosa": "small"}'),
            "small ",
        ),
        (
            naming('r"mine.csv"').replace("groups=None", 'groups="sepal_width"'),
            'Rows with the same "sepal_width"',
        ),
        (
            naming('r"mine.csv"').replace("label=-1", 'label="petal_length"'),
            "The mean absolute error is",
        ),
    ],
    ids=["name", "features", "encoding", "leave_out", "replace", "groups", "number"],
)
def test_the_obvious_edits_work(run, source, words):
    said = "\n".join(run(source, *LATER))
    assert words in said and "ERROR" not in said and "not your own" not in said


@pytest.mark.slow
@pytest.mark.parametrize(
    "source, advice",
    [
        (naming('r"mien.csv"'), "mien.csv"),
        (naming(r'"C:\Users\me\mine.csv"'), "Windows path"),
        (naming(r'r""C:\Users\me\mine.csv""'), "one pair of quotes"),
        (naming(r'"C:\new\table.csv"'), "Windows path"),
        (naming("mine.csv"), "mine"),
        (naming('r"mine.csv"').replace("label=-1", 'label="colour"'), "colour"),
    ],
    ids=["mistyped", "no r", "pasted quotes", "control characters", "no quotes", "label"],
)
def test_after_a_mistake_no_older_study_answers(run, source, advice):
    _, failure, *later, _, mended = run(NAMING, source, *LATER, NAMING, "study.test().rows")
    assert "ERROR" in failure and advice in failure
    assert all(each.startswith("ERROR There is no study, because") for each in later)
    assert mended == "40"


@pytest.mark.slow
def test_an_error_in_another_cell_keeps_the_study(run):
    assert run(NAMING, "study.predict({'colour': 1})", "study.test().rows")[-1] == "40"


def test_the_names_that_the_notebook_suggests_are_the_examples():
    text = "\n".join(cell.source for cell in project().cells)
    (features,) = re.findall(r"such as (\[.*\])", NAMING)
    study = knn.Study("example_birds.csv", "species", eval(features))
    assert list(study.example_query()) == eval(features)
    (query,) = re.findall(r"such as (\{.*\})", text)
    assert knn.Study("example_birds.csv", -1).predict(eval(query)) == "tern"
