"""The notebooks are built from their texts, and building never loses an edit."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tools import refresh
from tools.lesson_text import PLACEHOLDER, EditAtRisk, as_text, fill_exercises, read_text, stamp

NAMES = {path.stem for path in refresh.NOTEBOOKS.glob("*.ipynb")}


def test_every_text_has_its_notebook():
    assert {path.stem for path in refresh.NOTEBOOKS.glob("text/*.md")} == NAMES


@pytest.mark.parametrize("name", sorted(NAMES))
def test_the_notebook_is_what_its_text_builds(name):
    built = nbformat.read(refresh.NOTEBOOKS / f"{name}.ipynb", as_version=4)
    wanted = fill_exercises(read_text(refresh.NOTEBOOKS / "text" / f"{name}.md"))
    stamp(wanted)
    have, want = (
        [(cell.id, cell.cell_type, cell.metadata, cell.source) for cell in notebook.cells]
        for notebook in (built, wanted)
    )
    assert have == want, "Run: python -m tools.refresh"
    assert built.metadata.built_from == wanted.metadata.built_from


@pytest.fixture
def forms(tmp_path, monkeypatch):
    """A small lesson's text and its notebook, in step."""
    monkeypatch.setattr(refresh, "execute", lambda notebook: notebook)
    tag = {"tags": ["exercise:vote"]}
    cells = [new_markdown_cell("Hello"), new_code_cell("1 + 1")]
    cells += [new_markdown_cell(metadata=tag), new_code_cell(metadata=tag)]
    text, built = tmp_path / "text" / "a.md", tmp_path / "a.ipynb"
    text.parent.mkdir()
    text.write_text(as_text(new_notebook(cells=cells)))
    refresh.build(built)
    return text, built


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize("form", [0, 1], ids=["text", "notebook"])
def test_an_edit_of_either_form_reaches_both(forms, form, capsys):
    ids = [cell.id for cell in read_text(forms[0]).cells]
    edit(forms[form], "Hello", "Welcome")
    refresh.build(forms[1])
    assert all("Welcome" in path.read_text() for path in forms)
    assert [cell.id for cell in nbformat.read(forms[1], as_version=4).cells] == ids
    assert ("was edited" in capsys.readouterr().out) == (form == 1)


@pytest.mark.parametrize(
    "edits",
    [
        [(0, "Hello", "Welcome"), (1, "1 + 1", "2 + 2")],
        [(1, "return ...", "return []")],
        [(0, PLACEHOLDER, "My own words")],
    ],
    ids=["both forms", "an exercise in the notebook", "an exercise in the text"],
)
def test_an_edit_that_cannot_be_kept_stops_the_build(forms, edits):
    for form, old, new in edits:
        edit(forms[form], old, new)
    before = [path.read_bytes() for path in forms]
    with pytest.raises(EditAtRisk):
        refresh.build(forms[1])
    assert [path.read_bytes() for path in forms] == before


def test_a_cells_metadata_counts_as_an_edit(forms):
    text, built = forms
    notebook = nbformat.read(built, as_version=4)
    notebook.cells[1].metadata["site"] = {"paper": [3]}
    nbformat.write(notebook, built)
    refresh.build(built)
    assert read_text(text).cells[1].metadata["site"] == {"paper": [3]}


def test_a_new_cell_gets_an_id_that_lasts(forms):
    text, built = forms
    text.write_text(text.read_text() + "\n```{code-cell}\n3 + 3\n```\n")
    ids = []
    for _ in range(2):
        refresh.build(built)
        ids.append(nbformat.read(built, as_version=4).cells[-1].id)
    assert ids[0] == ids[1] and ids[0] in text.read_text()
