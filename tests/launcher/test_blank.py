import nbformat
import pytest

from knn_helpers.lesson_files.blank import learner_copy
from knn_helpers.lesson_files.course import notebook_paths


@pytest.mark.parametrize("lesson", notebook_paths(), ids=lambda lesson: lesson.stem)
def test_a_copy_has_not_run_and_no_cell_for_the_learner_stops_run_all(lesson):
    copy = learner_copy(lesson)
    nbformat.validate(copy)
    code = [cell for cell in copy.cells if cell.cell_type == "code"]
    assert code and all(not cell.outputs and cell.execution_count is None for cell in code)
    for tags in (cell.metadata.get("tags", []) for cell in code):
        if any(tag.startswith(("exercise:", "learner-")) for tag in tags):
            assert "raises-exception" in tags
