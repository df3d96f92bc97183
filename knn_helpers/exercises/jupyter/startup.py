# IPython runs this file as each kernel starts, so that an exercise of the kNN course can be checked
# straight after a restart. Other notebooks share the environment, so it imports nothing of the
# course, and leaves no name behind, until a cell asks for an exercise that the kernel lacks.


def _wait_for_an_exercise() -> None:
    import re

    from IPython.core.getipython import get_ipython
    from IPython.core.interactiveshell import ExecutionInfo

    shell = get_ipython()
    assert shell
    asks = re.compile(
        r"""EXERCISES\[["']\w+["']\]\.(check|hint|solution)\(|^show_progress\(lesson="""
    )

    def import_what_it_needs(cell: ExecutionInfo) -> None:
        lines = (cell.raw_cell or "").splitlines()
        if "EXERCISES" in shell.user_ns or not any(map(asks.search, lines)):
            return
        import numpy as np

        import knn_helpers as knn
        from knn_helpers.exercises import EXERCISES, show_progress
        from knn_helpers.exercises.jupyter.hooks import begin_cell
        from knn_helpers.exercises.jupyter.saved_notebook import speak_its_language

        speak_its_language()
        needed = {"np": np, "knn": knn, "EXERCISES": EXERCISES, "show_progress": show_progress}
        shell.user_ns.update(needed | shell.user_ns)
        begin_cell(cell)  # the course's own hook came too late for this cell

    shell.events.register("pre_run_cell", import_what_it_needs)


if __name__ == "__main__":
    _wait_for_an_exercise()
del _wait_for_an_exercise
